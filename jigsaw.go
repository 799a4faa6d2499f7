package sudosat

import (
	"context"
	"errors"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/refute"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/verify/gridcheck"
)

// JigsawResult is a verified answer to a puzzle, and the work that it took.
type JigsawResult struct {
	// Solution is nil when there is none.
	Solution grid.Grid
	// Clashes names the givens that repeat a digit in a row, column or region.
	Clashes []string

	// Nodes counts the guesses of a backtracking solver.
	Nodes int64
	// Encoding is empty if the puzzle was not encoded.
	Encoding           string
	Variables, Clauses int
	// Preprocessed tells that preprocessing finished the puzzle without a solver.
	Preprocessed bool
}

// SolveJigsaw solves a sudoku of any size and layout. A puzzle without a
// solution is a result; a malformed one is an error.
func SolveJigsaw(ctx context.Context, p grid.Puzzle, options Options) (JigsawResult, error) {
	solver, err := options.gridSolver()
	if err != nil {
		return JigsawResult{}, err
	}
	if err := p.Validate(); err != nil {
		return JigsawResult{}, err
	}
	return solveJigsaw(ctx, solver, p)
}

func (o Options) gridSolver() (*engine.GridSolver, error) {
	e, err := o.engine()
	if err != nil {
		return nil, err
	}
	return e.NewGridSolver(o.Encoding)
}

func solveJigsaw(ctx context.Context, solver *engine.GridSolver, p grid.Puzzle) (JigsawResult, error) {
	// Without inference a solver can need ages to run into a clash.
	if clashes := gridcheck.Clashes(p); len(clashes) > 0 {
		var result JigsawResult
		for _, clash := range clashes {
			result.Clashes = append(result.Clashes, clash.Reason)
		}
		return result, nil
	}
	solved, err := solver.Solve(ctx, p)
	if err != nil {
		return JigsawResult{}, err
	}
	if err := confirm.Grid(ctx, p, solved.Solution); err != nil {
		return JigsawResult{}, err
	}
	result := JigsawResult{
		Solution: solved.Solution, Nodes: solved.Nodes,
		Variables: solved.Variables, Clauses: solved.Clauses, Preprocessed: solved.Preprocessed,
	}
	if solved.Encoding != (jigsaw.Encoding{}) {
		result.Encoding = solved.Encoding.String()
	}
	return result, nil
}

// RefuteJigsaw returns the CNF of a puzzle that has no solution, in the
// extended encoding and so without preprocessing, and a checked DRAT refutation of it.
func RefuteJigsaw(ctx context.Context, p grid.Puzzle, options Options) (formula *sat.CNF, proof []byte, err error) {
	e, err := options.engine()
	if err != nil {
		return nil, nil, err
	}
	encoded := jigsaw.Formula{Named: true}
	if err := encoded.Encode(ctx, p, jigsaw.Extended(p.Size)); err != nil {
		return nil, nil, err
	}
	result, err := refute.Decide(ctx, e.Backend, &encoded.CNF)
	if err != nil {
		return nil, nil, err
	}
	if result.Status == sat.Satisfiable {
		return nil, nil, errors.New("there is nothing to refute: the puzzle has a solution")
	}
	return &encoded.CNF, result.Proof, nil
}
