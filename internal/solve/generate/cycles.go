package generate

import (
	"slices"

	"github.com/sudosat/sudosat/problem/grid"
)

// swapCycle swaps digits between two rows, or two columns, of a solved puzzle, in
// as few places as keep them complete. It does nothing if a region would suffer.
func (g *generator) swapCycle(p grid.Puzzle) {
	n := p.Size
	across, along := n, 1
	if g.random.IntN(2) == 0 {
		across, along = 1, n
	}
	// Lines far apart share no region, so the swap would fail.
	reach := min(n/boxHeight(n), 8)
	line := g.random.IntN(n)
	partner := line + 1 + g.random.IntN(reach)
	if partner >= n {
		return
	}
	offset := (partner - line) * across
	var cellWith [grid.MaxSize + 1]int
	for i := range n {
		cell := line*across + i*along
		cellWith[p.Givens[cell]] = cell
	}
	var cycle []int
	for cell := line*across + g.random.IntN(n)*along; !slices.Contains(cycle, cell); cell = cellWith[p.Givens[cell+offset]] {
		cycle = append(cycle, cell)
	}
	var lost, gained [grid.MaxSize]uint64
	for _, cell := range cycle {
		for _, pair := range [][2]int{{cell, cell + offset}, {cell + offset, cell}} {
			region := p.Regions[pair[0]]
			lost[region] |= 1 << (p.Givens[pair[0]] - 1)
			gained[region] |= 1 << (p.Givens[pair[1]] - 1)
		}
	}
	if lost == gained {
		for _, cell := range cycle {
			p.Givens[cell], p.Givens[cell+offset] = p.Givens[cell+offset], p.Givens[cell]
		}
	}
}
