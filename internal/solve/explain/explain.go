// Package explain looks for a minimal set of givens that admit no solution. Its
// answer is unverified, and comes with what the gate needs to check it.
package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/grid"
)

// Conflict returns the cells of such a set for p, which has no solution, and
// grids among which is a solution of the set without any one of them.
func Conflict(ctx context.Context, solver *engine.GridSolver, p grid.Puzzle) (cells []int, examples []grid.Grid, err error) {
	s := search{puzzle: p, solver: solver}
	if unfillable, err := s.solverRefutes(ctx, nil); unfillable {
		return nil, nil, err
	}
	cells = suspects(p)
	// Preprocessing drops what it can before the solver does. That skips the
	// half-filled grids, which are the hardest to solve.
	refuted, err := s.preprocessingRefutes(ctx, cells)
	if refuted {
		cells, err = shrink(ctx, cells, s.preprocessingRefutes)
	}
	if err == nil {
		cells, err = shrink(ctx, cells, s.solverRefutes)
	}
	return cells, s.examples, err
}

// suspects returns the cells of two givens that clash, or else of all givens.
func suspects(p grid.Puzzle) (cells []int) {
	if clashes := confirm.Clashes(p); len(clashes) > 0 {
		return clashes[0].Cells[:2]
	}
	for cell, digit := range p.Givens {
		if digit != grid.Blank {
			cells = append(cells, cell)
		}
	}
	return cells
}

// search solves a puzzle with parts of its givens.
type search struct {
	puzzle   grid.Puzzle
	solver   *engine.GridSolver
	formula  jigsaw.Formula
	examples []grid.Grid // the first fills the blank layout
}

func (s *search) keeping(cells []int) grid.Puzzle {
	p := s.puzzle
	p.Givens = make(grid.Grid, len(p.Givens))
	for _, cell := range cells {
		p.Givens[cell] = s.puzzle.Givens[cell]
	}
	return p
}

func (s *search) solverRefutes(ctx context.Context, cells []int) (bool, error) {
	if len(cells) == 1 { // renaming the digits of any solution meets one given
		example := slices.Clone(s.examples[0])
		shift := s.puzzle.Size + int(s.puzzle.Givens[cells[0]]) - int(example[cells[0]])
		for cell, digit := range example {
			example[cell] = grid.Digit((int(digit)+shift-1)%s.puzzle.Size + 1)
		}
		s.examples = append(s.examples, example)
		return false, nil
	}
	result, err := s.solver.Solve(ctx, s.keeping(cells))
	if result.Solution != nil {
		s.examples = append(s.examples, result.Solution)
	}
	return result.Solution == nil, err
}

func (s *search) preprocessingRefutes(ctx context.Context, cells []int) (bool, error) {
	if err := s.formula.Encode(ctx, s.keeping(cells), jigsaw.Encoding{}); err != nil || !s.formula.Decided() {
		return false, cmp.Or(err, ctx.Err())
	}
	solution, err := s.formula.Solve(ctx, nil) // a decided formula needs no solver
	return solution == nil, err
}

// shrink drops givens, many at a time and at last one by one, as long as the rest are known to conflict.
func shrink(ctx context.Context, cells []int, refutes func(context.Context, []int) (bool, error)) ([]int, error) {
	for chunk := len(cells) / 2; chunk > 0; chunk /= 2 {
		for i := 0; i < len(cells) && chunk < len(cells); {
			end := min(i+chunk, len(cells))
			rest := slices.Concat(cells[:i], cells[end:])
			switch refuted, err := refutes(ctx, rest); {
			case err != nil:
				return nil, err
			case refuted:
				cells = rest
			default:
				i = end
			}
		}
	}
	return cells, nil
}
