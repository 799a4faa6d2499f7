package engine

import (
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/gridtest"
	"github.com/sudosat/sudosat/verify/gridcheck"
)

func TestAutoTurnsToSATOnlyPastItsBudget(t *testing.T) {
	p := gridtest.Parse(t, gridtest.Example1)
	auto, err := Parse("auto")
	if err != nil {
		t.Fatal(err)
	}
	for budget, wantSAT := range map[int64]bool{1: true, searchBudget(p.Size): false} {
		solver, err := auto.NewGridSolver("")
		if err != nil {
			t.Fatal(err)
		}
		solver.budget = func(int) int64 { return budget }
		result, err := solver.Solve(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		if faults := gridcheck.Faults(p, result.Solution); len(faults) > 0 {
			t.Errorf("budget %d: %s", budget, faults[0].Reason)
		}
		if usedSAT := result.Clauses > 0; usedSAT != wantSAT || result.Nodes < 1 || result.Nodes > budget {
			t.Errorf("budget %d: %d guesses and %d clauses", budget, result.Nodes, result.Clauses)
		}
	}
}
