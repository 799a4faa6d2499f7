package sudosat

import (
	"bytes"
	"context"
	"io"

	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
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
// A formula from package sat's builder goes in as cnf.From(builder).
func SolveCNF(ctx context.Context, f *cnf.Formula, options CNFOptions) (CNFResult, error) {
	backend, err := options.backend("the solver %s cannot solve CNF: use gini, gophersat or exec:COMMAND")
	if err != nil {
		return CNFResult{}, err
	}
	verdict, err := confirm.Formula(ctx, backend, f, confirm.Proof{Keep: options.Proof, Unchecked: options.NoCheck})
	if err != nil {
		return CNFResult{}, err
	}
	return CNFResult{verdict.Satisfiable, verdict.Model, backend.Name(), verdict.Prover}, nil
}

// refute returns a checked refutation of f, or the error ifSatisfiable.
func refute(ctx context.Context, backend sat.Backend, f *sat.CNF, ifSatisfiable error) ([]byte, error) {
	var proof bytes.Buffer
	verdict, err := confirm.Formula(ctx, backend, cnf.From(f), confirm.Proof{Keep: &proof})
	if verdict.Satisfiable {
		err = ifSatisfiable
	}
	return proof.Bytes(), err
}
