package bandjoin_test

import (
	"context"
	"errors"
	"testing"

	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/rowcheck"
)

var join = engine.Engine{Method: engine.Backtrack}

// solve returns the largest offset of a checked answer, or 0 if there is none.
func solve(t *testing.T, task pi.Task) strip.Offset {
	t.Helper()
	result, err := join.SolveRows(t.Context(), task, 1, false)
	if err != nil {
		t.Fatal(err)
	}
	if result.Answer == nil {
		return 0
	}
	if faults, err := rowcheck.Check(t.Context(), task.Source, *result.Answer, rowcheck.Unlimited); err != nil || len(faults) > 0 {
		t.Fatalf("answer %v: %v, %v", result.Answer, faults, err)
	}
	return result.Answer.LargestOffset()
}

func TestJoinAgreesWithBruteForce(t *testing.T) {
	seeds, solvable := uint64(60), 0
	if testing.Short() {
		seeds = 15
	}
	for seed := range seeds {
		windows := striptest.Small(seed)
		want := striptest.Optimum(windows)
		if got := solve(t, pi.Task{Source: windows, Bound: striptest.Unlimited}); got != want {
			t.Errorf("seed %d: got %d, want %d", seed, got, want)
		}
		if want == 0 {
			continue
		}
		solvable++
		at := solve(t, pi.Task{Source: windows, Bound: want, AnySudoku: true})
		below := solve(t, pi.Task{Source: windows, Bound: want - 1, AnySudoku: true})
		if at != want || below != 0 {
			t.Errorf("seed %d: got %d at the optimum %d, and %d below it", seed, at, want, below)
		}
	}
	if solvable < int(seeds)/5 || solvable > int(seeds)*4/5 {
		t.Errorf("%d of %d strips hold a sudoku, so one verdict is hardly tested", solvable, seeds)
	}
}

func TestJoinAgreesWithTheVerifierOnLongStrips(t *testing.T) {
	for i, source := range []strip.Source{striptest.Crowded(0, 400), striptest.Periodic(1000), strip.Pi()} {
		want, found, err := rowcheck.Shortest(t.Context(), source, rowcheck.Unlimited)
		if got := solve(t, pi.Task{Source: source, Bound: striptest.Unlimited}); !found || got != want.LargestOffset() {
			t.Errorf("strip %d: got %d, want %d (%v)", i, got, want.LargestOffset(), err)
		}
	}
}

func TestJoinEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	task := pi.Task{Source: strip.Pi(), Bound: striptest.Unlimited, Progress: func(pi.Step) { cancel() }}
	if result, err := join.SolveRows(ctx, task, 1, false); !errors.Is(err, context.Canceled) || result.Answer != nil {
		t.Errorf("got %+v, %v", result, err)
	}
}

func BenchmarkF2(b *testing.B) {
	for b.Loop() {
		if _, err := join.SolveRows(b.Context(), pi.Task{Source: strip.Pi(), Bound: striptest.Unlimited}, 1, false); err != nil {
			b.Fatal(err)
		}
	}
}
