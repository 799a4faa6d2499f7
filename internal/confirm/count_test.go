package confirm

import (
	"errors"
	"testing"

	"github.com/sudosat/sudosat/internal/refute"
	"github.com/sudosat/sudosat/internal/testkit/gridtest"
	"github.com/sudosat/sudosat/problem/grid"
)

func TestTallyIsCompleteOnlyWithEverySolutionOnce(t *testing.T) {
	p := grid.Puzzle{Size: 2, Givens: make(grid.Grid, 4), Regions: grid.Boxes(1, 2)}
	tally, ctx := NewTally(p), t.Context()
	for i, step := range []struct {
		err     error
		refused bool
	}{
		{tally.Complete(ctx), true},
		{tally.Add(ctx, gridtest.Digits("1212")), true},
		{tally.Add(ctx, gridtest.Digits("1221")), false},
		{tally.Add(ctx, gridtest.Digits("1221")), true},
		{tally.Complete(ctx), true},
		{tally.Add(ctx, gridtest.Digits("2112")), false},
		{tally.Complete(ctx), false},
	} {
		if (step.err != nil) != step.refused || step.refused && !errors.Is(step.err, refute.ErrContradiction) {
			t.Errorf("step %d: %v", i, step.err)
		}
	}
}

func TestProofRulesOutOnlyTheListedSolutions(t *testing.T) {
	p := grid.Puzzle{Size: 2, Givens: make(grid.Grid, 4), Regions: grid.Boxes(1, 2)}
	all := []grid.Grid{gridtest.Digits("1221"), gridtest.Digits("2112")}
	for listed := range 3 {
		if more, err := solvableByProof(t.Context(), p, all[:listed]...); err != nil || more != (listed < 2) {
			t.Errorf("%d listed: %v, %v", listed, more, err)
		}
	}
}
