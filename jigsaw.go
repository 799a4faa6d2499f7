package sudosat

import (
	"context"
	"errors"
	"fmt"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/internal/solve/ordered"
	"github.com/sudosat/sudosat/problem/grid"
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

func solveJigsaw(ctx context.Context, solver *engine.GridSolver, p grid.Puzzle) (JigsawResult, error) {
	// Without inference a solver can need ages to run into a clash.
	if clashes := confirm.Clashes(p); len(clashes) > 0 {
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
	if err := confirm.Grid(ctx, solver.Backend, p, solved.Solution); err != nil {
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

// JigsawItem is one puzzle of a file with its verified result.
type JigsawItem struct {
	grid.Entry
	JigsawResult
	// Unreadable is set, and nothing else, if the puzzle could not be read.
	Unreadable *grid.SyntaxError
}

// SolveJigsaws solves the puzzles of a file on all cores and in constant memory.
// It calls emit with a few items at a time, in the file's order and without
// waiting for more input, and stops at the first error, emit's too. A read that
// is under way then is not interrupted, and its puzzle is dropped.
func SolveJigsaws(ctx context.Context, puzzles *grid.Reader, options Options, emit func([]JigsawItem) error) (err error) {
	solvers := make([]*engine.GridSolver, options.jobs())
	for i := range solvers {
		if solvers[i], err = options.gridSolver(); err != nil {
			return err
		}
	}
	var readErr error
	items := func(yield func(JigsawItem) bool) {
		for entry, err := range puzzles.All() {
			if unreadable, skippable := errors.AsType[*grid.SyntaxError](err); err != nil && !skippable {
				readErr = err
			} else if !yield(JigsawItem{Entry: entry, Unreadable: unreadable}) {
				return
			}
		}
	}
	solve := func(ctx context.Context, worker int, item *JigsawItem) (err error) {
		if item.Unreadable != nil {
			return nil
		}
		if item.JigsawResult, err = solveJigsaw(ctx, solvers[worker], item.Puzzle); err != nil {
			err = fmt.Errorf("line %d: %w", item.Line, err)
		}
		return err
	}
	if err := ordered.Map(ctx, len(solvers), items, solve, emit); err != nil {
		return err
	}
	return readErr
}
