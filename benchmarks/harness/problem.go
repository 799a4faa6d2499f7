package harness

import (
	"cmp"
	"context"
	"errors"

	"github.com/sudosat/sudosat/benchmarks/result"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
)

// problem is an instance of some task. Its exported fields travel to the
// worker, which calls solve; the harness calls the rest.
type problem interface {
	// shuffled returns an equivalent problem, which shares with this one what
	// the verifier has found out.
	shuffled(s shuffle) problem
	// solve is what the clock covers. It fills in the answer and the counts.
	solve(ctx context.Context, s *solver) (outcome, error)
	// verify takes a through the gate.
	verify(ctx context.Context, a answer) error
}

// solver is what a worker keeps from one problem to the next.
type solver struct {
	engine.Engine
	encoding string
	threads  int
	// grids is made for the first puzzle.
	grids *engine.GridSolver
}

// parseEngine is replaced in tests, to bring in solvers that misbehave.
var parseEngine = engine.Parse

// answer is what a solver says about a problem, in the fields of its task.
type answer struct {
	// None is "no solution", or "invalid" of a claim.
	None    bool
	Grid    grid.Grid
	Model   sat.Model
	Rows    *strip.Answer
	Verdict *claim.Result
	// Prover names the solver to ask for the proof of a "no", as no other may be
	// strong enough to find one. For a peer it is empty, which is gini.
	Prover string
}

// outcome is how one run ended, before verification.
type outcome struct {
	Answer answer
	// Others are the different answers that a peer gave to copies of a puzzle.
	Others []answer
	Cost   result.Cost
	// Failure is set for a run without an answer: Timeout, Crashed, or Wrong
	// if a model was too wrong to be decoded.
	Failure result.Status
	Message string
}

// solvability keeps the gate's verdict on "no solution", so that it is sought
// once for all solvers and shuffles of an instance.
type solvability struct {
	known   bool
	verdict error
	// failures holds why each prover gave up. Another may yet succeed.
	failures map[string]error
}

func (s *solvability) verifyNone(prover string, check func(sat.Backend) error) error {
	if s.known || s.failures[prover] != nil {
		return cmp.Or(s.verdict, s.failures[prover])
	}
	e, err := parseEngine(prover)
	if err == nil {
		err = check(e.Backend)
	}
	switch {
	case err == nil || errors.Is(err, confirm.ErrContradiction):
		*s = solvability{known: true, verdict: err}
	case s.failures == nil:
		s.failures = map[string]error{prover: err}
	default:
		s.failures[prover] = err
	}
	return err
}

// solved records that a solution has been confirmed.
func (s *solvability) solved() { *s = solvability{known: true, verdict: confirm.ErrSolvable} }
