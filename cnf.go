package sudosat

import (
	"context"
	"fmt"
	"io"

	"github.com/sudosat/sudosat/internal/refute"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/cnf"
)

// CNFOptions choose how a plain formula is solved. The zero value checks the
// result and keeps no proof.
type CNFOptions struct {
	Options
	// Proof, if not nil, receives the refutation of an unsatisfiable formula.
	// It is DRAT, unless an outside solver was told to write LRAT.
	Proof io.Writer
	// NoCheck takes the solver's word that a formula is unsatisfiable. A model
	// is checked all the same, since that costs next to nothing.
	NoCheck bool
}

// CNFResult is the verdict on a plain formula.
type CNFResult struct {
	Satisfiable bool
	// Model has a literal for each variable, in order. If the formula declares
	// over a million more variables than it has literals, it skips unused ones.
	Model []cnf.Lit
	// Solver reached the verdict, and Prover wrote the refutation. Prover is
	// gini or gophersat if Solver gave no valid one, and empty if none was needed.
	Solver, Prover string
}

// SolveCNF decides f, and has package cnfcheck confirm the model or the refutation.
func SolveCNF(ctx context.Context, f *cnf.Formula, options CNFOptions) (CNFResult, error) {
	e, err := options.engine()
	if err != nil {
		return CNFResult{}, err
	}
	if e.Method != engine.SAT && e.Method != engine.Auto {
		return CNFResult{}, fmt.Errorf("the solver %s cannot solve CNF: use gini, gophersat or exec:COMMAND", e.Name)
	}
	verdict, err := refute.DecideFormula(ctx, e.Backend, f, options.Proof, options.NoCheck)
	if err != nil {
		return CNFResult{}, err
	}
	return CNFResult{verdict.Satisfiable, verdict.Model, e.Backend.Name(), verdict.Prover}, nil
}
