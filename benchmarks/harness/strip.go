package harness

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/sudosat/sudosat/benchmarks/result"
	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/present/suggest"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/rowcheck"
)

// stripProblem asks for a sudoku cut from a strip. Its windows are found
// before the clock starts, as that work is the same for every solver.
type stripProblem struct {
	Windows strip.List
	// Shortest is F2. Otherwise any sudoku will do, as in F1.
	Shortest bool
	// optimum is the smallest largest offset of a sudoku, or 0 if there is none.
	optimum *memo[strip.Offset]
}

// unpruned is the encoding that leaves every cube to the SAT solver.
const unpruned = "unpruned"

func checkStripEncoding(name string) error {
	if names := []string{"pruned", unpruned}; !slices.Contains(names, name) {
		return suggest.Unknown("encoding", name, names)
	}
	return nil
}

func stripInstance(ctx context.Context, t *task, name string, source strip.Source) ([]instance, error) {
	windows, _, err := source.Windows(ctx, rowcheck.Unlimited)
	if err != nil {
		return nil, err
	}
	var content []byte
	for _, w := range windows {
		content = binary.AppendVarint(append(content, w.Row[:]...), int64(w.Offset))
	}
	p := &stripProblem{Windows: windows, Shortest: t.name == shortestTask, optimum: new(memo[strip.Offset])}
	return []instance{{Instance: result.Instance{Name: name, Digest: digest(content)}, problem: p}}, nil
}

func readStrip(ctx context.Context, t *task, name string, r io.Reader) ([]instance, error) {
	digits, err := strip.NewDigitReader(r)
	if err != nil {
		return nil, err
	}
	return stripInstance(ctx, t, name, digits)
}

// shuffled relabels the digits 1 to 9, which keeps every window in its place.
func (p *stripProblem) shuffled(s shuffle) problem {
	digits := s.Perm(strip.Width)
	moved := *p
	moved.Windows = slices.Clone(p.Windows)
	for i, w := range p.Windows {
		for place, digit := range w.Row {
			moved.Windows[i].Row[place] = uint8(digits[digit-1] + 1)
		}
	}
	return &moved
}

func (p *stripProblem) solve(ctx context.Context, s *solver) (outcome, error) {
	task := pi.Task{Source: p.Windows, Bound: rowcheck.Unlimited, AnySudoku: !p.Shortest}
	found, err := s.SolveRows(ctx, task, s.threads, s.encoding == unpruned)
	if errors.Is(err, pi.ErrBadModel) {
		return outcome{Failure: result.Wrong, Message: err.Error()}, nil
	}
	stats := found.Stats
	o := outcome{
		Answer: answer{None: found.Answer == nil, Rows: found.Answer},
		Cost:   result.Cost{Variables: int64(stats.Vars), Clauses: int64(stats.Clauses), Nodes: stats.Nodes},
	}
	if s.Method == engine.SAT {
		o.Cost.Encode, o.Cost.Solve, o.Cost.Preprocessed = stats.ListTime+stats.EncodeTime, stats.SolveTime, stats.Solves == 0
	}
	return o, err
}

func (p *stripProblem) verify(ctx context.Context, a answer) error {
	if !a.None {
		faults, err := rowcheck.Check(ctx, p.Windows, *a.Rows, rowcheck.Unlimited)
		if len(faults) > 0 {
			return wrongf("in its answer, %v", faults[0])
		}
		if err != nil || !p.Shortest {
			return err
		}
	}
	optimum, err := p.optimum.get("", func() (strip.Offset, error) {
		best, _, err := rowcheck.Shortest(ctx, p.Windows, rowcheck.Unlimited)
		return best.LargestOffset(), err
	})
	switch {
	case err != nil:
		return err
	case optimum > 0 && (a.None || a.Rows.LargestOffset() > optimum):
		return wrongf("it missed a sudoku whose largest offset is %d", optimum)
	}
	return nil
}
