package pi_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
	"github.com/sudosat/sudosat/sat/gophersat"
	"github.com/sudosat/sudosat/verify/rowcheck"
)

// largestOffset checks an answer, and returns 0 for none.
func largestOffset(t *testing.T, windows strip.Source, answer *strip.Answer) strip.Offset {
	t.Helper()
	if answer == nil {
		return 0
	}
	if faults, err := rowcheck.Check(t.Context(), windows, *answer, rowcheck.Unlimited); err != nil || len(faults) > 0 {
		t.Fatalf("answer %v: %v, %v", answer, faults, err)
	}
	return answer.LargestOffset()
}

func solve(t *testing.T, task pi.Task, options pi.Options) (strip.Offset, pi.Result) {
	t.Helper()
	result, err := pi.Solve(t.Context(), task, options)
	if err != nil {
		t.Fatal(err)
	}
	return largestOffset(t, task.Source, result.Answer), result
}

func fewerIfShort(n uint64) uint64 {
	if testing.Short() {
		return (n + 4) / 5
	}
	return n
}

func TestSolveAgreesWithBruteForce(t *testing.T) {
	for name, test := range map[string]struct {
		options pi.Options
		seeds   uint64
	}{
		"gini":               {pi.Options{Backend: gini.Backend{}, Jobs: 3}, 60},
		"gophersat":          {pi.Options{Backend: gophersat.Backend{}, Jobs: 2}, 30},
		"gini unpruned":      {pi.Options{Backend: gini.Backend{}, NoPruning: true}, 10},
		"gophersat unpruned": {pi.Options{Backend: gophersat.Backend{}, NoPruning: true}, 6},
		"large formulas":     {pi.Options{Backend: gini.Backend{}, CostlyStart: true}, 30},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			solvable := map[bool]int{}
			for seed := range fewerIfShort(test.seeds) {
				windows := striptest.Small(seed)
				want := striptest.Optimum(windows)
				solvable[want > 0]++
				got, result := solve(t, pi.Task{Source: windows, Bound: striptest.Unlimited}, test.options)
				if got != want || want > 0 && result.Refuted != want-1 || want == 0 && result.Refuted != striptest.Unlimited {
					t.Errorf("seed %d: got %d with %d refuted, want %d", seed, got, result.Refuted, want)
				}
			}
			if !testing.Short() && len(solvable) != 2 {
				t.Errorf("the strips are all alike: %v", solvable)
			}
		})
	}
}

func TestBoundIsInclusive(t *testing.T) {
	for seed := range fewerIfShort(20) {
		windows := striptest.Small(seed)
		optimum := striptest.Optimum(windows)
		for bound, want := range map[strip.Offset]strip.Offset{optimum: optimum, max(optimum-1, 0): 0} {
			if got, _ := solve(t, pi.Task{Source: windows, Bound: bound, AnySudoku: true}, pi.Options{Backend: gini.Backend{}}); got != want {
				t.Errorf("seed %d, bound %d: got %d, want %d", seed, bound, got, want)
			}
		}
	}
}

func TestLargeGroupsAgreeWithTheVerifier(t *testing.T) {
	for seed := range fewerIfShort(2) {
		windows := striptest.Crowded(seed, 400)
		want, found, err := rowcheck.Shortest(t.Context(), windows, rowcheck.Unlimited)
		if err != nil || found != (seed == 0) {
			t.Fatalf("seed %d: found %v, %v", seed, found, err)
		}
		options := pi.Options{Backend: gini.Backend{}, Jobs: 2}
		if got, _ := solve(t, pi.Task{Source: windows, Bound: striptest.Unlimited}, options); got != want.LargestOffset() {
			t.Errorf("seed %d: got %d, want %d", seed, got, want.LargestOffset())
		}
	}
}

func TestRowsThatRepeatAndOverlap(t *testing.T) {
	for periods, want := range map[int]strip.Offset{9: 0, 10: 81, 1000: 81} {
		task := pi.Task{Source: striptest.Periodic(periods), Bound: striptest.Unlimited}
		if got, _ := solve(t, task, pi.Options{Backend: gini.Backend{}}); got != want {
			t.Errorf("%d periods: got %d, want %d", periods, got, want)
		}
	}
}

func TestAnySudokuDoesNotDependOnJobs(t *testing.T) {
	answers := map[string]bool{}
	for _, jobs := range []int{1, 2, 8} {
		task := pi.Task{Source: striptest.Crowded(0, 400), Bound: striptest.Unlimited, AnySudoku: true}
		_, result := solve(t, task, pi.Options{Backend: gini.Backend{}, Jobs: jobs})
		answers[fmt.Sprint(*result.Answer)] = true
	}
	if len(answers) != 1 {
		t.Errorf("got %v", answers)
	}
}

// counting counts the solvers that it makes.
type counting struct {
	sat.Backend
	solvers *int
}

func (c counting) NewSolver(vars, clauses int) sat.Solver {
	*c.solvers++
	return c.Backend.NewSolver(vars, clauses)
}

func TestStatisticsSayWhatRefutedEachCube(t *testing.T) {
	for _, noPruning := range []bool{false, true} {
		var solvers, rungs int
		task := pi.Task{Source: striptest.Periodic(9), Bound: striptest.Unlimited, Progress: func(step pi.Step) {
			if rungs++; step.SolverCubes+step.PrunedCubes != band.Cubes {
				t.Errorf("step %+v leaves cubes out", step)
			}
		}}
		_, result := solve(t, task, pi.Options{Backend: counting{gini.Backend{}, &solvers}, NoPruning: noPruning})
		// One cube has bands, and only its overlaps refute it: pruning cannot.
		want := map[bool]int{false: 1, true: band.Cubes}[noPruning]
		if s := result.Stats; rungs != 1 || s.SolverCubes != want || s.PrunedCubes != band.Cubes-want || s.Solves != solvers {
			t.Errorf("no pruning %v: %+v with %d solvers and %d rungs", noPruning, s, solvers, rungs)
		}
	}
}

func TestSolveEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var first pi.Step
	task := pi.Task{Source: strip.Pi(), Bound: striptest.Unlimited, Progress: func(step pi.Step) {
		first = step
		cancel()
	}}
	result, err := pi.Solve(ctx, task, pi.Options{Backend: gini.Backend{}})
	if !errors.Is(err, context.Canceled) || result.Answer != nil || result.Refuted != first.Bound || first.Bound == 0 {
		t.Errorf("got %+v, %v after %+v", result, err, first)
	}
}
