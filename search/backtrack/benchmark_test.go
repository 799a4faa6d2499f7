package backtrack

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudosat/sudosat/problem/grid"
)

// benchmark solves one of the puzzles an iteration, so ns/op is a mean.
func benchmark(b *testing.B, name string, solvers map[string]solveFunc, puzzles []grid.Puzzle) {
	for _, solver := range slices.Sorted(maps.Keys(solvers)) {
		b.Run(name+"/"+solver, func(b *testing.B) {
			solve := solvers[solver]
			var nodes int64
			for i := 0; b.Loop(); i++ {
				result, err := solve(b.Context(), puzzles[i%len(puzzles)])
				if err != nil {
					b.Fatal(err)
				}
				nodes += result.Nodes
			}
			b.ReportMetric(float64(nodes)/float64(b.N), "nodes/op")
		})
	}
}

func BenchmarkRandom(b *testing.B) {
	random := rand.New(rand.NewPCG(6, 6))
	var classics, jigsaws, large []grid.Puzzle
	for range 1000 {
		classics = append(classics, thinned(random, filled(random, 3, 3), 0.35))
		jigsaws = append(jigsaws, thinned(random, scrambled(random, filled(random, 1, 7)), 0.25))
	}
	for range 20 {
		large = append(large, thinned(random, filled(random, 5, 5), 0.45))
	}
	benchmark(b, "classic", allSolvers(), classics)
	benchmark(b, "jigsaw7", allSolvers(), jigsaws)
	benchmark(b, "25x25", map[string]solveFunc{"tuned": unlimited(new(Solver))}, large)
}
