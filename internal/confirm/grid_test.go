package confirm

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/sudosat/sudosat/internal/refute"
	"github.com/sudosat/sudosat/internal/testkit/gridtest"
	"github.com/sudosat/sudosat/verify/gridcheck"
)

func TestProofAndSearchAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 400 {
		p := gridtest.Random(rng, 1+rng.IntN(6))
		want, searchErr := gridcheck.Solvable(t.Context(), p, 0)
		if got, err := solvableByProof(t.Context(), p); got != want || err != nil || searchErr != nil {
			t.Fatalf("%v: by proof %v, %v; by search %v, %v", p, got, err, want, searchErr)
		}
	}
}

func TestNoSolutionBeyondTheSearchBudget(t *testing.T) {
	p := gridtest.Parse(t, gridtest.Example2)
	if err := noSolution(t.Context(), p, 1); !errors.Is(err, refute.ErrContradiction) {
		t.Errorf("for a solvable puzzle: %v", err)
	}
	p.Givens[0] = 1 // the only solution has 7 there
	if err := noSolution(t.Context(), p, 1); err != nil {
		t.Errorf("for an unsolvable puzzle: %v", err)
	}
}
