package sudosat

import (
	"context"

	"github.com/sudosat/sudosat/internal/solve/generate"
	"github.com/sudosat/sudosat/problem/grid"
)

// UsualGivens in a JigsawSpec asks for the contest's 8 to 13 givens at size 7,
// and for a number that suits any other size.
const UsualGivens = generate.UsualGivens

// ErrGaveUp marks a search for a unique puzzle with very few givens that found
// none, though one may exist.
var ErrGaveUp = generate.ErrGaveUp

// JigsawSpec describes a series of random puzzles with connected regions.
type JigsawSpec struct {
	Size int
	// Givens is the number of givens, or UsualGivens.
	Givens int
	// Unique asks for exactly one solution, not at least one.
	Unique bool
	Seed   uint64
}

// GenerateJigsaw returns the puzzle of a series with the given index, and a
// solution. The verifier has checked that solution, and for a unique puzzle that
// there is no other. With one version of this module, the same arguments give
// the same puzzle on any machine.
func GenerateJigsaw(ctx context.Context, spec JigsawSpec, index int) (grid.Puzzle, grid.Grid, error) {
	return generate.Puzzle(ctx, generate.Spec{Size: spec.Size, Givens: spec.Givens, Unique: spec.Unique}, spec.Seed, index)
}
