package sudosat

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/internal/solve/explain"
	"github.com/sudosat/sudosat/internal/solve/generate"
	"github.com/sudosat/sudosat/internal/solve/ordered"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/sat"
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
	solved, err := solver.Solve(ctx, copyOf(p))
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

// copyOf keeps the solving side from writing to the puzzle that the gate reads.
func copyOf(p grid.Puzzle) grid.Puzzle {
	p.Givens, p.Regions = slices.Clone(p.Givens), slices.Clone(p.Regions)
	return p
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
		if item.Unreadable == nil {
			if item.JigsawResult, err = solveJigsaw(ctx, solvers[worker], item.Puzzle); err != nil {
				err = fmt.Errorf("line %d: %w", item.Line, err)
			}
		}
		return err
	}
	if err := ordered.Map(ctx, len(solvers), items, solve, emit); err != nil {
		return err
	}
	return readErr
}

var errLimitReached = errors.New("the limit is reached")

// CountJigsaw counts the solutions of a sudoku through SAT. A count below limit
// is exact; one equal to it means at least so many. The verifier checks each
// solution, that none comes twice, and for an exact count that none is missing.
func CountJigsaw(ctx context.Context, p grid.Puzzle, limit int, options Options) (int, error) {
	if limit < 1 {
		return 0, fmt.Errorf("the limit must be at least 1, not %d", limit)
	}
	backend, err := options.backend("counting goes through SAT, and %s is no SAT solver")
	if err != nil {
		return 0, err
	}
	encoding, err := jigsaw.ParseEncoding(options.Encoding)
	if err != nil {
		return 0, err
	}
	tally := confirm.NewTally(p)
	err = jigsaw.Enumerate(ctx, backend, copyOf(p), encoding, func(solution grid.Grid) error {
		if err := tally.Add(solution); err != nil || tally.Len() < limit {
			return err
		}
		return errLimitReached
	})
	if err == nil {
		err = tally.Complete(ctx, backend)
	}
	if err != nil && !errors.Is(err, errLimitReached) {
		return 0, err
	}
	return tally.Len(), nil
}

// ExplainJigsaw returns the cells of a minimal set of givens that conflict, in
// reading order: the verifier has confirmed that they admit no solution, and
// that all but any one of them do. The set is empty if the layout itself cannot
// be filled. A puzzle that has a solution is an error.
func ExplainJigsaw(ctx context.Context, p grid.Puzzle, options Options) (conflict []int, err error) {
	solver, err := solverOfUnsolvable(ctx, p, options, "explain")
	if err != nil {
		return nil, err
	}
	conflict, examples, err := explain.Conflict(ctx, solver, copyOf(p))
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

// UsualGivens in a JigsawSpec asks for the contest's 8 to 13 givens at size 7,
// and for a number that suits any other size.
const UsualGivens = generate.UsualGivens

// ErrGaveUp marks a search for a unique puzzle with very few givens that found
// none, though one may exist.
var ErrGaveUp = generate.ErrGaveUp

// JigsawSpec describes a series of random puzzles with connected regions.
type JigsawSpec struct {
	Size int
	// Givens is the number of givens, or UsualGivens.
	Givens int
	// Unique asks for exactly one solution, not at least one.
	Unique bool
	Seed   uint64
}

// GenerateJigsaw returns the puzzle of a series with the given index, and a
// solution. The verifier has checked that solution, and for a unique puzzle that
// there is no other. With one version of this module, the same arguments give
// the same puzzle on any machine.
func GenerateJigsaw(ctx context.Context, spec JigsawSpec, index int) (grid.Puzzle, grid.Grid, error) {
	return generate.Puzzle(ctx, generate.Spec{Size: spec.Size, Givens: spec.Givens, Unique: spec.Unique}, spec.Seed, index)
}
