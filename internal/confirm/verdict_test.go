package confirm_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
	"github.com/sudosat/sudosat/sat/gophersat"
)

func TestVerdictsMatchBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 1000 {
		f, vars := &sat.CNF{}, 1+rng.IntN(9)
		for range rng.IntN(7 * vars) {
			f.AddClause(sattest.RandomClause(rng, vars, 1+rng.IntN(3)+rng.IntN(3))...)
		}
		want := sattest.BruteForce(f)
		for _, backend := range []sat.Backend{gini.Backend{}, gophersat.Backend{}} {
			got, err := confirm.Formula(t.Context(), backend, cnf.From(f), confirm.Proof{})
			if err != nil || got.Satisfiable != (want == sat.Satisfiable) || want == sat.Unsatisfiable && got.Prover != backend.Name() {
				t.Fatalf("round %d, %s: got %+v, %v; want %v and its own proof", round, backend.Name(), got, err, want)
			}
		}
	}
}

// bluffer says no, with a bare empty clause for a proof.
type bluffer struct{ sat.Backend }

func (bluffer) Prove(_ context.Context, _ *sat.CNF, proof io.Writer) (sat.Status, sat.Model, error) {
	_, err := io.WriteString(proof, "0\n")
	return sat.Unsatisfiable, nil, err
}

func TestLiesAreContradictions(t *testing.T) {
	for _, liar := range []sat.Backend{sattest.AlwaysNo, sattest.AllTrue, sattest.AllFalse, bluffer{sattest.AlwaysNo}} {
		got, err := confirm.Formula(t.Context(), liar, cnf.From(sattest.Pigeonhole(4, 4)), confirm.Proof{})
		if !errors.Is(err, confirm.ErrContradiction) || got.Satisfiable || got.Prover != "" {
			t.Errorf("%s: got %+v, %v", liar.Name(), got, err)
		}
	}
}

func TestGiniProvesWhatOthersOnlyClaim(t *testing.T) {
	for _, backend := range []sat.Backend{sattest.AlwaysNo, bluffer{sattest.AlwaysNo}} {
		got, err := confirm.Formula(t.Context(), backend, cnf.From(sattest.Pigeonhole(5, 4)), confirm.Proof{})
		if err != nil || got.Satisfiable || got.Prover != "gini" {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

type speechless struct{ sat.Backend }

func (speechless) Solve(context.Context, *sat.CNF) (sat.Status, sat.Model, error) {
	return sat.Unknown, nil, nil
}

func TestNoVerdictIsNoRefutation(t *testing.T) {
	if _, err := confirm.Formula(t.Context(), speechless{sattest.AlwaysNo}, &cnf.Formula{}, confirm.Proof{Unchecked: true}); !errors.Is(err, sat.ErrSolverFailed) {
		t.Errorf("got %v", err)
	}
}
