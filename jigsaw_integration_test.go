//go:build integration

package sudosat_test

import (
	"strings"
	"testing"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/problem/grid"
)

func TestIntegrationUnfillableLayoutsInEveryPose(t *testing.T) {
	layouts := 0
	for entry, err := range grid.NewReader(strings.NewReader(sharedText(t, "hard", "unfillable9.txt"))).All() {
		if err != nil {
			t.Fatal(err)
		}
		solver := []string{"gini", "auto", "gophersat", "exec:cadical", "exec:minisat"}[layouts%5]
		if result, err := sudosat.SolveJigsaw(t.Context(), posed(entry.Puzzle, layouts%8), sudosat.Options{Solver: solver}); err != nil || result.Solution != nil {
			t.Errorf("line %d, %s: %v, %v", entry.Line, solver, result.Solution, err)
		}
		if count, err := sudosat.CountJigsaw(t.Context(), entry.Puzzle, 2, sudosat.Options{}); err != nil || count != 0 {
			t.Errorf("line %d: counted %d, %v", entry.Line, count, err)
		}
		layouts++
	}
	if layouts != 219 {
		t.Errorf("read %d layouts, want 219", layouts)
	}
}
