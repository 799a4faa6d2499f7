package sudosat

import (
	"context"
	"fmt"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/internal/solve/explain"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/sat"
)

// ExplainJigsaw returns the cells of a minimal set of givens that conflict, in
// reading order: the verifier has confirmed that they admit no solution, and
// that all but any one of them do. The set is empty if the layout itself cannot
// be filled. A puzzle that has a solution is an error.
func ExplainJigsaw(ctx context.Context, p grid.Puzzle, options Options) (conflict []int, err error) {
	solver, err := solverOfUnsolvable(ctx, p, options, "explain")
	if err != nil {
		return nil, err
	}
	conflict, examples, err := explain.Conflict(ctx, solver, p)
	if err == nil {
		err = confirm.Conflict(ctx, solver.Backend, p, conflict, examples)
	}
	if err != nil {
		return nil, err
	}
	return conflict, nil
}

// RefuteJigsaw returns the CNF of a puzzle that has no solution, in the extended
// encoding and so without preprocessing, and a checked refutation of it. That is
// as CNFOptions.Proof; SolveCNF also tells who wrote it.
func RefuteJigsaw(ctx context.Context, p grid.Puzzle, options Options) (formula *sat.CNF, proof []byte, err error) {
	solver, err := solverOfUnsolvable(ctx, p, options, "refute")
	if err != nil {
		return nil, nil, err
	}
	encoded := jigsaw.Formula{Named: true}
	if err := encoded.Encode(ctx, p, jigsaw.Extended(p.Size)); err != nil {
		return nil, nil, err
	}
	if proof, err = refute(ctx, solver.Backend, &encoded.CNF, confirm.Wrongf("its formula has a model, but the puzzle has no solution")); err != nil {
		return nil, nil, err
	}
	return &encoded.CNF, proof, nil
}

// solverOfUnsolvable returns the solver once it has confirmed that p has no solution.
func solverOfUnsolvable(ctx context.Context, p grid.Puzzle, options Options, purpose string) (*engine.GridSolver, error) {
	result, err := SolveJigsaw(ctx, p, options)
	if err != nil {
		return nil, err
	}
	if result.Solution != nil {
		return nil, fmt.Errorf("there is nothing to %s: the puzzle has a solution", purpose)
	}
	return options.gridSolver()
}
