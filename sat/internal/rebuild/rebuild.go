// Package rebuild makes an incremental solver of one that only takes whole formulas.
package rebuild

import (
	"context"

	"github.com/sudosat/sudosat/sat"
)

// Decide decides a whole formula.
type Decide func(context.Context, *sat.CNF) (sat.Status, sat.Model, error)

// Solver returns an empty solver that calls decide at each Solve, with the assumptions as unit clauses.
func Solver(vars int, decide Decide) sat.Solver {
	s := &solver{decide: decide}
	s.NewVars(vars, nil)
	return s
}

type solver struct {
	sat.CNF
	decide Decide
	model  sat.Model
}

func (s *solver) Solve(ctx context.Context, assumptions ...sat.Lit) (status sat.Status, err error) {
	// The copy shares its memory with the clauses, and appends beyond their end.
	assumed := s.CNF
	for _, l := range assumptions {
		assumed.AddClause(l)
	}
	status, s.model, err = s.decide(ctx, &assumed)
	return status, err
}

func (s *solver) Model() sat.Model { return s.model }
