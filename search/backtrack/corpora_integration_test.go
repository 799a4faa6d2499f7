//go:build integration

package backtrack

import (
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/problem/grid"
)

// corpora yields each corpus's name and puzzles.
func corpora(t testing.TB) iter.Seq2[string, []grid.Puzzle] {
	files, err := filepath.Glob(filepath.Join(os.Getenv("SUDOSAT_SHARED"), "corpora", "*", "*.txt"))
	if err != nil || len(files) == 0 {
		t.Fatalf("SUDOSAT_SHARED must name a folder with corpora (%v)", err)
	}
	return func(yield func(string, []grid.Puzzle) bool) {
		for _, file := range files {
			if !yield(strings.TrimSuffix(filepath.Base(file), ".txt"), readPuzzles(t, file)) {
				return
			}
		}
	}
}

func readPuzzles(t testing.TB, name string) (puzzles []grid.Puzzle) {
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for reader := grid.NewReader(file); ; {
		entry, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return puzzles
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		puzzles = append(puzzles, entry.Puzzle)
	}
}

func TestIntegrationCorpora(t *testing.T) {
	solvers := tunedSolvers()
	for name, puzzles := range corpora(t) {
		solvable := !strings.HasPrefix(name, "unsolvable") && !strings.HasPrefix(name, "unfillable")
		for _, p := range puzzles {
			check(t, solvers, p, solvable)
		}
	}
}

func BenchmarkCorpora(b *testing.B) {
	for name, puzzles := range corpora(b) {
		benchmark(b, name, tunedSolvers(), puzzles)
	}
}
