package gridcheck_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/gridtest"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
	"github.com/sudosat/sudosat/verify/gridcheck"
)

// models counts those of f, up to limit.
func models(t *testing.T, f *cnf.Formula, limit int) (count int) {
	t.Helper()
	solver := gini.Backend{}.NewSolver(f.NumVars(), f.NumClauses())
	for clause := range f.Clauses() {
		var lits []sat.Lit
		for _, l := range clause {
			lits = append(lits, sat.Lit(l))
		}
		solver.AddClause(lits...)
	}
	for ; count < limit; count++ {
		if status, err := solver.Solve(t.Context()); err != nil {
			t.Fatal(err)
		} else if status == sat.Unsatisfiable {
			break
		}
		var other []sat.Lit
		for v, isTrue := range solver.Model() {
			if isTrue {
				other = append(other, sat.Lit(-v))
			}
		}
		solver.AddClause(other...)
	}
	return count
}

// Formula has a model for each solution, and SolvableFormula for each solution
// up to the order of the digits that are not given.
func TestFormulasHaveTheSolutionsOfTheSearch(t *testing.T) {
	const limit = 150
	rng, counts := rand.New(rand.NewPCG(7, 8)), map[int]int{}
	for range 600 {
		p := gridtest.Random(rng, 1+rng.IntN(5))
		want, err := gridcheck.Count(t.Context(), p, limit, 0)
		if got := models(t, gridcheck.Formula(p), limit); got != want || err != nil {
			t.Fatalf("%v: %d models and %d solutions, %v", p, got, want, err)
		}
		orders, unused := 1, 0
		for digit := range grid.Digit(p.Size) {
			if !slices.Contains(p.Givens, digit+1) {
				unused++
				orders *= unused
			}
		}
		if got := orders * models(t, gridcheck.SolvableFormula(p), limit); min(got, limit) != want {
			t.Fatalf("%v: %d models in all orders, and %d solutions", p, got, want)
		}
		counts[min(want, 2)]++
	}
	if min(counts[0], counts[1], counts[2]) < 50 {
		t.Errorf("too few of one kind: %v", counts)
	}
}

func TestFormulaLeavesOutOnlyTheNamedSolutions(t *testing.T) {
	p := grid.Puzzle{Size: 3, Givens: grid.Grid{0: 1, 8: 0}, Regions: grid.Boxes(1, 3)}
	var all []grid.Grid
	for _, solution := range []string{"123231312", "123312231", "132213321", "132321213"} {
		all = append(all, gridtest.Digits(solution))
		if got := models(t, gridcheck.Formula(p, all...), 9); got != 4-len(all) {
			t.Errorf("without %d solutions: %d models", len(all), got)
		}
	}
}
