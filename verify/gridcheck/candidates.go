package gridcheck

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/sudosat/sudosat/problem/grid"
)

// isHopeless strikes out, without a guess, the candidates that no solution can
// have, and reports whether a cell is left with none. Where five digits have
// four cells between them, guessing and SAT solvers alike can take years.
func (s *search) isHopeless(ctx context.Context) bool {
	left := s.candidates
	for cell, given := range s.puzzle.Givens {
		left[cell] = cmp.Or(only(given), s.open(cell))
	}
	for before := []digits(nil); !slices.Equal(before, left) && !slices.Contains(left, 0); {
		before = slices.Clone(left)
		for house := 0; house < len(s.houses) && ctx.Err() == nil; house++ {
			s.keepFillable(s.houses[house])
			for other := range s.houses {
				s.lock(house, other)
			}
		}
	}
	return slices.Contains(left, 0)
}

// keepFillable keeps a candidate only if the house can be filled with it in its cell.
func (s *search) keepFillable(house []int) {
	for _, cell := range house {
		var kept digits
		for rest := s.candidates[cell]; rest != 0; rest &= rest - 1 {
			if s.candidates[cell] = lowest(rest); s.isFillable(house) {
				kept |= lowest(rest)
			}
		}
		s.candidates[cell] = kept
	}
}

// lock strikes from the rest of other the digits that house has only where the two cross.
func (s *search) lock(house, other int) {
	var elsewhere digits
	for _, cell := range s.houses[house] {
		if !slices.Contains(s.housesOf[cell][:], other) {
			elsewhere |= s.candidates[cell]
		}
	}
	for _, cell := range s.houses[other] {
		if !slices.Contains(s.housesOf[cell][:], house) {
			s.candidates[cell] &= elsewhere
		}
	}
}

// isFillable reports whether the cells of a house can all get different candidates.
func (s *search) isFillable(house []int) bool {
	var takers [grid.MaxSize]digits // by digit: the candidates of the cell that has taken it
	var taken, tried digits
	// take gives a cell a digit that is free, or else one whose taker can take another.
	var take func(candidates digits) bool
	take = func(candidates digits) bool {
		for candidates&^tried != 0 {
			i := bits.TrailingZeros64(uint64(cmp.Or(candidates&^taken, candidates&^tried)))
			if tried |= 1 << i; takers[i] == 0 || take(takers[i]) {
				takers[i], taken = candidates, taken|1<<i
				return true
			}
		}
		return false
	}
	return !slices.ContainsFunc(house, func(cell int) bool {
		tried = 0
		return !take(s.candidates[cell])
	})
}
