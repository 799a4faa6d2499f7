package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/sudosat/sudosat/internal/present/terminal"
)

// WriteBenchstat writes Go's benchmark format: for each set, solver and repeat,
// a line whose ns/op is the PAR-2 of that repeat.
func (r *Report) WriteBenchstat(w io.Writer) error {
	out := bufio.NewWriter(w)
	machine := r.results.machines.values[0]
	fmt.Fprintf(out, "goos: %s\ngoarch: %s\ncpu: %s\n",
		terminal.Sanitize(machine.OS), terminal.Sanitize(machine.Arch), terminal.Sanitize(machine.CPU))
	for _, s := range r.sets {
		for _, row := range s.ranking {
			name := fmt.Sprintf("BenchmarkSolve/task=%s/set=%s/solver=%s", namePart(s.task), namePart(s.name), namePart(row.label))
			for round := range row.rounds {
				// A repeat over fewer instances is no sample of the same thing.
				if runs := row.round(round); len(runs) == len(row.times) {
					fmt.Fprintf(out, "%s %d %s ns/op\n", name, len(runs), plainNumber(mean(runs, r.clock.score)))
				}
			}
		}
	}
	return out.Flush()
}

// round returns the n-th run of each instance that has one.
func (e *entry) round(n int) []run {
	var round []run
	for _, runs := range e.runs {
		if n < len(runs) {
			round = append(round, runs[n])
		}
	}
	return round
}

// namePart replaces what means something in a benchmark's name or a path. That
// includes the hyphen: benchstat takes the 45 of "25x25-45" for GOMAXPROCS.
func namePart(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '.' {
			return c
		}
		return '_'
	}, text)
}
