package engine

import (
	"context"
	"errors"
	"time"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/search/backtrack"
)

// GridSolver solves puzzles one after another, reusing its memory.
type GridSolver struct {
	Engine
	encoding jigsaw.Encoding
	formula  jigsaw.Formula
	search   backtrack.Solver
	budget   func(size int) int64 // of Auto's search
}

// GridResult is an unverified answer and what it cost.
type GridResult struct {
	// Solution is nil for "no solution".
	Solution grid.Grid
	// Nodes counts the guesses of a search.
	Nodes int64

	// The rest is zero unless the puzzle was encoded.
	Encoding           jigsaw.Encoding
	Variables, Clauses int
	// EncodeTime includes preprocessing. The rest of the call is solving time.
	EncodeTime time.Duration
	// Preprocessed tells that preprocessing finished the puzzle without a solver.
	Preprocessed bool
}

// NewGridSolver returns a solver that uses the named encoding whenever it encodes.
func (e Engine) NewGridSolver(encoding string) (*GridSolver, error) {
	parsed, err := jigsaw.ParseEncoding(encoding)
	if err != nil {
		return nil, err
	}
	search := backtrack.Solver{General: e.Method == BacktrackGeneral}
	return &GridSolver{Engine: e, encoding: parsed, formula: jigsaw.Formula{AnySolution: true}, search: search, budget: searchBudget}, nil
}

// Solve answers p.
func (s *GridSolver) Solve(ctx context.Context, p grid.Puzzle) (GridResult, error) {
	var searched backtrack.Result
	var err error
	switch s.Method {
	case SAT:
		return s.solveBySAT(ctx, p)
	case Textbook:
		searched, err = backtrack.Textbook(ctx, p)
	case Auto:
		if searched, err = s.search.Solve(ctx, p, s.budget(p.Size)); errors.Is(err, backtrack.ErrBudget) {
			result, err := s.solveBySAT(ctx, p)
			result.Nodes = searched.Nodes
			return result, err
		}
	default:
		searched, err = s.search.Solve(ctx, p, 0)
	}
	return GridResult{Solution: searched.Solution, Nodes: searched.Nodes}, err
}

// searchBudget is the number of guesses that take about as long as SAT needs for
// a hard puzzle of the size. It peaks at 30,000 for 25×25: above that, guesses
// get dearer while SAT becomes the quicker one on sparse grids.
func searchBudget(size int) int64 {
	cells := int64(size * size)
	return min(48*cells, 30_000*25*25/cells)
}

func (s *GridSolver) solveBySAT(ctx context.Context, p grid.Puzzle) (result GridResult, err error) {
	start := time.Now()
	if err := s.formula.Encode(ctx, p, s.encoding); err != nil {
		return result, err
	}
	result = GridResult{
		Encoding:     s.formula.Encoding(),
		Variables:    s.formula.CNF.NumVars(),
		Clauses:      s.formula.CNF.NumClauses(),
		EncodeTime:   time.Since(start),
		Preprocessed: s.formula.Decided(),
	}
	result.Solution, err = s.formula.Solve(ctx, s.Backend)
	return result, err
}
