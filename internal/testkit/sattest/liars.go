package sattest

import (
	"context"
	"slices"

	"github.com/sudosat/sudosat/sat"
)

// Lying back ends, for showing that the verifier catches a wrong verdict.
var (
	// AlwaysNo calls every formula unsatisfiable.
	AlwaysNo sat.Backend = liar{"always-no", sat.Unsatisfiable, false}
	// AllTrue offers the model with every variable true for every formula.
	AllTrue sat.Backend = liar{"all-true", sat.Satisfiable, true}
	// AllFalse offers the model with every variable false for every formula.
	AllFalse sat.Backend = liar{"all-false", sat.Satisfiable, false}
)

type liar struct {
	name    string
	verdict sat.Status
	value   bool
}

func (l liar) Name() string { return l.name }

func (l liar) NewSolver(vars, _ int) sat.Solver {
	s := &lyingSolver{liar: l}
	s.NewVars(vars, nil)
	return s
}

type lyingSolver struct {
	sat.CNF
	liar  liar
	model sat.Model
}

func (s *lyingSolver) Solve(context.Context, ...sat.Lit) (sat.Status, error) {
	if s.liar.verdict == sat.Satisfiable {
		s.model = slices.Repeat(sat.Model{s.liar.value}, s.NumVars()+1)
	}
	return s.liar.verdict, nil
}

func (s *lyingSolver) Model() sat.Model { return s.model }
