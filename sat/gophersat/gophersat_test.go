package gophersat_test

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gophersat"
)

func TestConformance(t *testing.T) {
	sattest.Conformance(t, gophersat.Backend{}, 1000)
}

// gophersat takes minutes to load this clause, and nothing can stop it.
func TestProveDoesNotWaitForLoading(t *testing.T) {
	clause := make([]sat.Lit, 1_000_000)
	for i := range clause {
		clause[i] = sat.Lit(i + 1)
	}
	f := &sat.CNF{}
	f.NewVars(len(clause), nil)
	f.AddClause(clause...)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		_, _, err := gophersat.Backend{}.Prove(ctx, f, io.Discard)
		done <- err
	}()
	select {
	case err := <-done:
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want the context's error", err)
		}
	case <-time.After(20 * time.Second):
		t.Error("Prove outlived its context")
	}
}
