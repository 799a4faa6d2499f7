package confirm

import (
	"context"
	"errors"
	"slices"

	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/verify/gridcheck"
)

// searchWork bounds the verifier's plain search, in digits placed times cells,
// to about the time in which a hard puzzle gets a proof.
const searchWork = 1_000_000

// searchBudget also lets the search fill the grid once for each of some solutions, and once more.
func searchBudget(p grid.Puzzle, solutions int) int64 {
	return int64(searchWork/len(p.Givens) + (solutions+1)*len(p.Givens))
}

// ErrSolvable is the ErrContradiction of a wrong "no solution".
var ErrSolvable = Wrongf(`it says "no solution", but there is one`)

// Grid checks an answer to the well-formed puzzle p; nil is "no solution". If
// that is beyond the verifier's search, prover refutes the verifier's formula.
func Grid(ctx context.Context, prover sat.Backend, p grid.Puzzle, answer grid.Grid) error {
	if answer != nil {
		return Solution(p, answer)
	}
	solvable, err := gridcheck.Solvable(ctx, p, searchBudget(p, 0))
	switch {
	case errors.Is(err, gridcheck.ErrBudget):
		return Unsatisfiable(ctx, prover, gridcheck.SolvableFormula(p))
	case solvable:
		return ErrSolvable
	}
	return err
}

// Solution checks a filled grid. A wrong one is a *WrongGrid.
func Solution(p grid.Puzzle, answer grid.Grid) error {
	if !gridcheck.IsSolution(p, answer) {
		return &WrongGrid{p, answer}
	}
	return nil
}

// WrongGrid is the ErrContradiction of a grid that breaks the rules.
type WrongGrid struct {
	puzzle grid.Puzzle
	answer grid.Grid
}

// Reasons words every fault, which takes far longer than finding the grid wrong.
func (w *WrongGrid) Reasons() (reasons []string) {
	for _, fault := range gridcheck.Faults(w.puzzle, w.answer) {
		reasons = append(reasons, fault.Reason)
	}
	return reasons
}

func (w *WrongGrid) Error() string { return Wrongf("in its grid, %s", w.Reasons()[0]).Error() }
func (w *WrongGrid) Unwrap() error { return ErrContradiction }

// Clashes returns the givens of p that repeat a digit. Any of them confirms
// "no solution", with no need of a solver.
func Clashes(p grid.Puzzle) []gridcheck.Fault { return gridcheck.Clashes(p) }

// Conflict checks that the givens of p in cells admit no solution, and that none
// of them can be spared for that: one of examples must solve the others.
func Conflict(ctx context.Context, prover sat.Backend, p grid.Puzzle, cells []int, examples []grid.Grid) error {
	conflict := p
	conflict.Givens = make(grid.Grid, len(p.Givens))
	for _, cell := range cells {
		conflict.Givens[cell] = p.Givens[cell]
	}
	for _, cell := range cells {
		others := conflict
		others.Givens = slices.Clone(conflict.Givens)
		others.Givens[cell] = grid.Blank
		if !slices.ContainsFunc(examples, func(g grid.Grid) bool { return gridcheck.IsSolution(others, g) }) {
			return Wrongf("it does not show that the conflict needs %s", p.CellName(cell))
		}
	}
	return Grid(ctx, prover, conflict, nil)
}
