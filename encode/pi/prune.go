package pi

import (
	"slices"

	"github.com/sudosat/sudosat/encode/band"
)

// prune is the only reasoning outside the solver. It leaves out each band whose
// support clause would be a unit, in one sweep and not to a fixed point. It
// reports false if the cube is hopeless at sight: it has no band left for a
// group, or none that puts some digit in some column.
func (c *cube) prune() bool {
	if !c.coversColumns() {
		return false
	}
	for i := range c.groups {
		g := &c.groups[i]
		for _, other := range c.others(i) {
			if wantsSupport(g, other) {
				g.dropUnsupported(other)
			}
		}
		if slices.Max(g.live) == 0 { // no band is left
			return false
		}
	}
	return true
}

func (c *cube) coversColumns() bool {
	var covered [2]band.Columns
	for i := range c.groups {
		if len(c.groups[i].bands) == 0 {
			return false
		}
		for _, b := range c.groups[i].bands {
			covered[0], covered[1] = covered[0]|b.Stacks[0], covered[1]|b.Stacks[1]
		}
	}
	return covered[0]&covered[1] == band.Full
}

func (g *group) dropUnsupported(other *group) {
	for i := range g.members {
		if b := &g.bands[i]; !other.fits(stacks{b.Stacks[0], 0}) || !other.fits(stacks{0, b.Stacks[1]}) {
			g.live[i/64] &^= 1 << (i % 64)
		}
	}
}

// fits reports whether a live band does not clash with taken.
func (g *group) fits(taken stacks) bool {
	for word, live := range g.live {
		if live&^g.holders[word].clashing(taken) != 0 {
			return true
		}
	}
	return false
}
