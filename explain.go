package sudosat

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/verify/gridcheck"
)

// ExplainJigsaw returns the cells of a minimal set of givens that conflict, in
// reading order: the verifier has confirmed that they admit no solution, and
// that all but any one of them do. The set is empty if the layout itself cannot
// be filled. A puzzle that has a solution is an error.
func ExplainJigsaw(ctx context.Context, p grid.Puzzle, options Options) (conflict []int, err error) {
	solver, err := options.gridSolver()
	if err != nil {
		return nil, err
	}
	result, err := SolveJigsaw(ctx, p, options)
	if err != nil {
		return nil, err
	}
	if result.Solution != nil {
		return nil, errors.New("there is nothing to explain: the puzzle has a solution")
	}
	search := conflictSearch{puzzle: p, solver: solver}
	fillable, err := search.canFillLayout(ctx)
	if fillable {
		conflict, err = search.minimize(ctx, suspects(p))
	}
	if err == nil {
		err = confirm.Grid(ctx, search.keeping(conflict), nil)
	}
	if err != nil {
		return nil, err
	}
	return conflict, nil
}

// suspects returns the cells of two givens that clash, or else of all givens.
func suspects(p grid.Puzzle) (cells []int) {
	if clashes := gridcheck.Clashes(p); len(clashes) > 0 {
		return clashes[0].Cells[:2]
	}
	for cell, digit := range p.Givens {
		if digit != grid.Blank {
			cells = append(cells, cell)
		}
	}
	return cells
}

// conflictSearch solves a puzzle with parts of its givens. It verifies each
// solution; a wrong "no" shows at the end, when what is left has a solution.
type conflictSearch struct {
	puzzle  grid.Puzzle
	solver  *engine.GridSolver
	formula jigsaw.Formula
}

func (s *conflictSearch) keeping(cells []int) grid.Puzzle {
	p := s.puzzle
	p.Givens = make(grid.Grid, len(p.Givens))
	for _, cell := range cells {
		p.Givens[cell] = s.puzzle.Givens[cell]
	}
	return p
}

// conflictTest reports whether a puzzle is known to have no solution.
type conflictTest func(context.Context, grid.Puzzle) (bool, error)

func (s *conflictSearch) solverRefutes(ctx context.Context, p grid.Puzzle) (bool, error) {
	result, err := s.solver.Solve(ctx, p)
	if err != nil || result.Solution == nil {
		return true, err
	}
	return false, confirm.Grid(ctx, p, result.Solution)
}

func (s *conflictSearch) preprocessingRefutes(ctx context.Context, p grid.Puzzle) (bool, error) {
	if err := s.formula.Encode(ctx, p, jigsaw.Encoding{}); err != nil || !s.formula.Decided() {
		return false, cmp.Or(err, ctx.Err())
	}
	solution, err := s.formula.Solve(ctx, nil) // a decided formula needs no solver
	return solution == nil, err
}

// canFillLayout fixes the first row, which spares the solver every renaming of the digits.
func (s *conflictSearch) canFillLayout(ctx context.Context) (bool, error) {
	p := s.keeping(nil)
	for cell := range p.Size {
		p.Givens[cell] = grid.Digit(cell + 1)
	}
	refuted, err := s.solverRefutes(ctx, p)
	return !refuted && err == nil, err
}

// minimize lets preprocessing drop what it can before the solver does. That
// skips the half-filled grids, which are the hardest to solve.
func (s *conflictSearch) minimize(ctx context.Context, cells []int) ([]int, error) {
	refuted, err := s.preprocessingRefutes(ctx, s.keeping(cells))
	if refuted {
		cells, err = s.shrink(ctx, cells, s.preprocessingRefutes)
	}
	if err != nil {
		return nil, err
	}
	return s.shrink(ctx, cells, s.solverRefutes)
}

// shrink drops conflicting givens, many at a time and at last one by one, as
// long as the rest conflict. Two are the fewest that can on a layout with a
// solution, since renaming its digits meets any one given.
func (s *conflictSearch) shrink(ctx context.Context, cells []int, refutes conflictTest) ([]int, error) {
	for chunk := len(cells) / 2; chunk > 0; chunk /= 2 {
		for i := 0; i < len(cells) && len(cells) > 2; {
			end := min(i+chunk, len(cells))
			rest := slices.Concat(cells[:i], cells[end:])
			refuted := false
			if len(rest) >= 2 {
				var err error
				if refuted, err = refutes(ctx, s.keeping(rest)); err != nil {
					return nil, err
				}
			}
			if refuted {
				cells = rest
			} else {
				i = end
			}
		}
	}
	return cells, nil
}
