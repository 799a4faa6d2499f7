// Package sudosat solves jigsaw sudokus, cuts sudokus from strips of digits and
// checks sudoku deduction chains, all through SAT.
//
// Each function here encodes its problem, runs a solver, and has the
// independent packages under verify/ confirm the result, a "no" as much as a
// "yes". What they do not confirm is returned as an error, never as a result.
// The packages under problem/ read the inputs.
package sudosat

import (
	"runtime"

	"github.com/sudosat/sudosat/internal/refute"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/sat"
)

// ErrContradiction marks a solver's result that the verifier found to be wrong.
var ErrContradiction = refute.ErrContradiction

// Options choose how a problem is solved. The zero value uses gini, the
// default encoding and every core.
type Options struct {
	// Solver is "gini", "gini-fresh", "gophersat", "backtrack", "backtrack-general",
	// "textbook", "auto", or "exec:" and the command line of an outside solver.
	Solver string
	// Backend, if not nil, is used instead of Solver.
	Backend sat.Backend
	// Encoding names one of the problem's encodings.
	Encoding string
	// Jobs is the largest number of solves to run at once.
	Jobs int
}

func (o Options) engine() (engine.Engine, error) {
	if o.Backend != nil {
		return engine.FromBackend(o.Backend), nil
	}
	return engine.Parse(o.Solver)
}

func (o Options) jobs() int {
	if o.Jobs > 0 {
		return o.Jobs
	}
	return runtime.GOMAXPROCS(0)
}
