package refute_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/sudosat/sudosat/internal/refute"
	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
	"github.com/sudosat/sudosat/sat/gophersat"
	"github.com/sudosat/sudosat/verify/cnfcheck"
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
			got, err := refute.Decide(t.Context(), backend, f)
			if err != nil || got.Status != want || want == sat.Unsatisfiable && got.Prover != backend.Name() {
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
		got, err := refute.Decide(t.Context(), liar, sattest.Pigeonhole(4, 4))
		if !errors.Is(err, refute.ErrContradiction) || got.Status != sat.Unknown {
			t.Errorf("%s: got %v, %v", liar.Name(), got.Status, err)
		}
	}
}

func TestGiniProvesWhatOthersOnlyClaim(t *testing.T) {
	for _, backend := range []sat.Backend{sattest.AlwaysNo, bluffer{sattest.AlwaysNo}} {
		got, err := refute.Decide(t.Context(), backend, sattest.Pigeonhole(5, 4))
		if err != nil || got.Status != sat.Unsatisfiable || got.Prover != "gini" {
			t.Errorf("got %v by %q, %v", got.Status, got.Prover, err)
		}
	}
}

func TestWrittenPairsCheck(t *testing.T) {
	f := sattest.Pigeonhole(4, 3)
	result, err := refute.Decide(t.Context(), gini.Backend{}, f)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for _, c := range []struct{ path, name, formula, proof string }{
		{"out.drat", "", "out.cnf", "out.drat"},
		{"out.drat", "link1", "out-link1.cnf", "out-link1.drat"},
		{"bare", "", "bare.cnf", "bare"},
		{"bare", "2", "bare-2.cnf", "bare-2.drat"},
		{"both.cnf", "", "both.cnf", "both.drat"},
		{"new/", "", "new/proof.cnf", "new/proof.drat"},
		{"new", "link1", "new/link1.cnf", "new/link1.drat"},
	} {
		formula, proof, err := refute.Pair{Name: c.name, Formula: f, Proof: result.Proof}.Write(c.path)
		if err != nil || filepath.ToSlash(formula) != c.formula || filepath.ToSlash(proof) != c.proof {
			t.Fatalf("%+v: wrote %s and %s, %v", c, formula, proof, err)
		}
		read, err := cnf.Read(open(t, formula))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := cnfcheck.Proof(t.Context(), read, open(t, proof)); err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func open(t *testing.T, path string) io.Reader {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}
