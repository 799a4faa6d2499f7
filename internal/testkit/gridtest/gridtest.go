// Package gridtest makes puzzles for tests.
package gridtest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/problem/grid"
)

// The contest's two examples, which have 5,223 solutions and one.
const (
	Example1         = ".....6........2651743...3........................ aaabbbbaaaabbcdddeebcddddeecfffheecffhheccffhhhhc"
	Example2         = "...........4..3..6.......6.15.....3..1...22.....5 rrrbbbbgrrrrboggggbboppgooooppgdollpppdllldddddll"
	Example2Solution = "7134526165243735261744273651574126363157422467315"
)

// Parse returns the first puzzle in text.
func Parse(t testing.TB, text string) grid.Puzzle {
	t.Helper()
	entry, err := grid.NewReader(strings.NewReader(text)).Next()
	if err != nil {
		t.Fatal(err)
	}
	return entry.Puzzle
}

// Digits returns the grid that text spells with 0 to 9.
func Digits(text string) grid.Grid {
	g := make(grid.Grid, len(text))
	for cell := range g {
		g[cell] = grid.Digit(text[cell] - '0')
	}
	return g
}

// Random returns a puzzle that may have no solution, one or many, or clashing
// givens. Its regions are rows with some cells exchanged.
func Random(rng *rand.Rand, size int) grid.Puzzle {
	p := grid.Puzzle{Size: size, Givens: make(grid.Grid, size*size), Regions: grid.Boxes(1, size)}
	for range rng.IntN(size + 1) {
		a, b := rng.IntN(size*size), rng.IntN(size*size)
		p.Regions[a], p.Regions[b] = p.Regions[b], p.Regions[a]
	}
	for range rng.IntN(size + 2) {
		p.Givens[rng.IntN(size*size)] = grid.Digit(1 + rng.IntN(size))
	}
	return p
}
