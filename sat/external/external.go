// Package external is the back end for a solver that is a program of its own,
// such as CaDiCaL, Kissat or MiniSat. Each solve writes a DIMACS file, runs the
// program on it, and removes every file and process of that run.
package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/mattn/go-shellwords"

	"github.com/sudosat/sudosat/sat"
)

// Backend runs one command line, to which it appends the formula's file name.
type Backend struct {
	command string
	words   []string

	// A second file name means a proof to CaDiCaL and Kissat, the result to
	// MiniSat, and a usage error to some others. The first runs tell which.
	needsSecondFile, refusesSecondFile atomic.Bool
}

// New splits command into words, honouring quotes, and finds the program. No
// shell is involved and nothing is expanded.
func New(command string) (*Backend, error) {
	parser := &shellwords.Parser{}
	words, err := parser.Parse(command)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot split the solver command %q into words: check its quotes and brackets", command)
	case parser.Position >= 0:
		return nil, fmt.Errorf("the solver command %q is not run by a shell: quote any ; & | < >, or put it in a script", command)
	case len(words) == 0:
		return nil, errors.New("the solver command is empty")
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("cannot run the solver %q: %w", words[0], errors.Unwrap(err))
	}
	b := &Backend{command: command, words: words}
	b.needsSecondFile.Store(strings.HasPrefix(filepath.Base(words[0]), "minisat")) // saves a run
	return b, nil
}

// Name returns "exec:" and the command.
func (b *Backend) Name() string { return "exec:" + b.command }

// CostlyStart reports true: each solve starts a process.
func (*Backend) CostlyStart() bool { return true }

// NewSolver returns an empty solver, which runs the program anew at each Solve.
func (b *Backend) NewSolver(vars, _ int) sat.Solver {
	s := &solver{backend: b}
	s.NewVars(vars, nil)
	return s
}

// Prove decides f and copies the program's proof, in whatever format the
// command asks for. It writes nothing if the program gives no proof.
func (b *Backend) Prove(ctx context.Context, f *sat.CNF, proof io.Writer) (sat.Status, sat.Model, error) {
	return b.decide(ctx, f, proof)
}

// decide asks for a proof unless proof is nil.
func (b *Backend) decide(ctx context.Context, f *sat.CNF, proof io.Writer) (sat.Status, sat.Model, error) {
	withSecond := b.needsSecondFile.Load() || proof != nil && !b.refusesSecondFile.Load()
	answer, err := b.run(ctx, f, withSecond, proof)
	switch {
	case !withSecond && errors.Is(err, errNoModel):
		answer, err = b.run(ctx, f, true, proof)
		b.needsSecondFile.Store(err == nil)
	case withSecond && errors.Is(err, errNoVerdict) && !b.needsSecondFile.Load():
		if second, secondErr := b.run(ctx, f, false, nil); secondErr == nil {
			answer, err = second, nil
			b.refusesSecondFile.Store(true)
		}
	}
	switch {
	case err == nil:
		return answer.status, answer.model, nil
	case ctx.Err() != nil:
		return sat.Unknown, nil, ctx.Err()
	}
	return sat.Unknown, nil, fmt.Errorf("%w: %s: %w", sat.ErrSolverFailed, b.Name(), err)
}

type solver struct {
	sat.CNF
	backend *Backend
	model   sat.Model
}

func (s *solver) Solve(ctx context.Context, assumptions ...sat.Lit) (status sat.Status, err error) {
	status, s.model, err = s.backend.decide(ctx, withUnits(&s.CNF, assumptions), nil)
	return status, err
}

func (s *solver) Model() sat.Model { return s.model }

func withUnits(f *sat.CNF, units []sat.Lit) *sat.CNF {
	if len(units) == 0 {
		return f
	}
	extended := &sat.CNF{}
	extended.NewVars(f.NumVars(), nil)
	for clause := range f.Clauses() {
		extended.AddClause(clause...)
	}
	for _, l := range units {
		extended.AddClause(l)
	}
	return extended
}
