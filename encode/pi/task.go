// Package pi cuts a sudoku from a strip of digits through SAT.
//
// A sudoku is three bands, and a cube is one of the 15,680 ways in which three
// bands fill the three left columns. Each cube has a small formula with a
// variable per band. Solve raises a bound on the offsets until some cube has a
// model, and then lowers it until every cube is refuted. Nothing here is
// verified: the root package has that done.
package pi

import (
	"errors"
	"time"

	"github.com/sudosat/sudosat/problem/strip"
)

// ErrBadModel marks a solver's model that does not satisfy the formula.
var ErrBadModel = errors.New("the solver's model is wrong")

// Task is what to look for, whatever the method.
type Task struct {
	Source strip.Source
	// Bound is the largest offset allowed.
	Bound strip.Offset
	// AnySudoku accepts the first sudoku found, as F1 does. Otherwise the
	// largest offset is minimised, as in F2.
	AnySudoku bool
	// Progress, if not nil, is told of each bound as it is decided, one call at a time.
	Progress func(Step)
}

// Step is a bound that has been decided.
type Step struct {
	// Found says that a sudoku's largest offset is Bound. Otherwise no sudoku
	// has all of its offsets at most Bound.
	Found bool
	Bound strip.Offset
	// SolverCubes and PrunedCubes say what refuted the bound's cubes, if SAT was used.
	SolverCubes, PrunedCubes int
}

// Result is what is known when a search ends, also if it ends early.
type Result struct {
	// Answer is the best sudoku found, or nil.
	Answer *strip.Answer
	// Refuted says that no sudoku has all of its offsets at most this.
	Refuted strip.Offset
	Stats   Stats
}

// Stats counts the work of a search, summed over all bounds and all threads.
type Stats struct {
	// Windows and Bands are those listed for the largest bound.
	Windows, Bands int
	// SolverCubes were refuted by the solver, and PrunedCubes never reached it.
	SolverCubes, PrunedCubes int
	// CubeBands are the bands of those cubes; pruning left out PrunedBands of them.
	CubeBands, PrunedBands int
	// Solves counts calls of the solver, and Vars and Clauses what it was given.
	Solves, Vars, Clauses int
	// Nodes counts the pairs of bands that a join has tried.
	Nodes int64
	// ListTime is for reading the strip and listing bands, EncodeTime includes
	// pruning, and SolveTime includes loading the solver.
	ListTime, EncodeTime, SolveTime time.Duration
}
