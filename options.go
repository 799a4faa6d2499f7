// Package sudosat solves jigsaw sudokus, cuts sudokus from strips of digits and
// checks sudoku deduction chains, all through SAT.
//
// Each function here encodes its problem, runs a solver, and has the
// independent packages under verify/ confirm the result, a "no" as much as a
// "yes". What they do not confirm is returned as an error, never as a result.
// The packages under problem/ read the inputs.
package sudosat

import (
	"fmt"
	"runtime"

	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/sat"
)

// ErrContradiction marks a solver's result that the verifier found to be wrong.
var ErrContradiction = confirm.ErrContradiction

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

// backend refuses the solvers that only search for grids, in words with a %s for the name.
func (o Options) backend(refusal string) (sat.Backend, error) {
	e, err := o.engine()
	if err == nil && !e.UsesSAT() {
		err = fmt.Errorf(refusal, e.Name)
	}
	return e.Backend, err
}

func (o Options) gridSolver() (*engine.GridSolver, error) {
	e, err := o.engine()
	if err != nil {
		return nil, err
	}
	return e.NewGridSolver(o.Encoding)
}

func (o Options) jobs() int {
	if o.Jobs > 0 {
		return o.Jobs
	}
	return runtime.GOMAXPROCS(0)
}
