package harness

import (
	"context"
	"errors"
	"fmt"

	"github.com/sudosat/sudosat/benchmarks/result"
	"github.com/sudosat/sudosat/internal/refute"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
)

func wrongf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", refute.ErrContradiction, fmt.Sprintf(format, args...))
}

// problem is an instance of some task. Its exported fields travel to the
// worker, which calls solve; the harness calls the rest.
type problem interface {
	// shuffled returns an equivalent problem, which shares with this one what
	// the verifier has found out.
	shuffled(s shuffle) problem
	// solve is what the clock covers. It fills in the answer and the counts.
	solve(ctx context.Context, s *solver) (outcome, error)
	// verify returns an error that wraps refute.ErrContradiction if a is
	// wrong, and any other error if it cannot tell.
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
	// Prover names the solver to ask for a refutation of a formula.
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

// memo keeps the result of a search by the verifier, so that it is made once
// for all solvers and shuffles of an instance.
type memo[T any] struct {
	known bool
	value T
	// failures holds why each way of searching gave up. Another may yet succeed.
	failures map[string]error
}

func (m *memo[T]) get(way string, search func() (T, error)) (T, error) {
	if m.known || m.failures[way] != nil {
		return m.value, m.failures[way]
	}
	value, err := search()
	if err == nil {
		m.set(value)
		return value, nil
	}
	if m.failures == nil {
		m.failures = map[string]error{}
	}
	m.failures[way] = err
	return m.value, err
}

// set records what a verified answer has shown without a search.
func (m *memo[T]) set(value T) { *m = memo[T]{known: true, value: value} }

// verifyNone judges a "no solution". check returns nil if it has proved that
// there is none, and refute.ErrContradiction if it has found one.
func verifyNone(solvable *memo[bool], prover string, check func() error) error {
	found, err := solvable.get(prover, func() (bool, error) {
		err := check()
		if errors.Is(err, refute.ErrContradiction) {
			return true, nil
		}
		return false, err
	})
	if found {
		return wrongf(`it says "no solution", but there is one`)
	}
	return err
}
