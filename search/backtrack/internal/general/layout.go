package general

import (
	"math/bits"
	"slices"

	"github.com/sudosat/sudosat/problem/grid"
)

// The kinds of unit. A cell lies in one unit of each kind.
const (
	row = iota
	column
	region
	unitKinds
)

const maxUnits = unitKinds * grid.MaxSize

// rule demands exactly one of a set of candidates: that a unit has a digit in
// one of its slots, or that a cell has one of the digits. The first kind is
// numbered unit<<shift + digit, and the cells follow, a row to a stride.
type rule uint16

// layout holds the tables that depend on a puzzle's regions alone. Units are
// numbered rows first, then columns, then regions.
type layout struct {
	size      int
	regions   []uint8
	shift     uint8     // 1<<shift, the stride, is the size rounded up to a power of two
	firstCell rule      // the rule of the first cell
	sites     []site    // by cell, in reading order
	members   []uint16  // members[unit<<shift + slot] is a cell
	overlaps  []overlap // by cell
}

// site says where a cell lies.
type site struct {
	own  rule             // the cell's own rule
	unit [unitKinds]rule  // each of its units' rule for the first digit
	slot [unitKinds]uint8 // its slot in each
}

// overlap describes the cells that a region shares with a row, and with a
// column: as slots of the line, and as slots of the region.
type overlap struct {
	inLine, inRegion [region]uint64
}

// use builds the tables for p, unless they are those of the last puzzle.
func (l *layout) use(p grid.Puzzle) {
	if slices.Equal(l.regions, p.Regions) {
		return
	}
	size := p.Size
	l.size, l.regions = size, append(l.regions[:0], p.Regions...)
	l.shift = uint8(bits.Len(uint(size - 1)))
	l.firstCell = l.firstRule(unitKinds * size)
	l.sites = resized(l.sites, size*size)
	l.overlaps = resized(l.overlaps, size*size)
	l.members = resized(l.members, int(l.firstRule((unitKinds+1)*size)))
	var filled [grid.MaxSize]uint8
	for cell, g := range p.Regions {
		r, c := cell/size, cell%size
		s := site{
			own:  l.firstCell + l.firstRule(r) + rule(c),
			unit: [unitKinds]rule{l.firstRule(r), l.firstRule(size + c), l.firstRule(2*size + int(g))},
			slot: [unitKinds]uint8{uint8(c), uint8(r), filled[g]},
		}
		filled[g]++
		l.sites[cell] = s
		l.members[s.own] = uint16(cell)
		for kind, unit := range s.unit {
			l.members[unit+rule(s.slot[kind])] = uint16(cell)
		}
	}
	for g := range size {
		l.findOverlaps(l.members[l.firstRule(2*size+g):][:size])
	}
}

// findOverlaps fills in the overlaps of the cells of one region.
func (l *layout) findOverlaps(cells []uint16) {
	for line := range region {
		var inLine, inRegion [grid.MaxSize]uint64
		across := column - line // a cell's slot in its column is the number of its row
		for _, cell := range cells {
			slot := &l.sites[cell].slot
			inLine[slot[across]] |= bit(slot[line])
			inRegion[slot[across]] |= bit(slot[region])
		}
		for _, cell := range cells {
			number := l.sites[cell].slot[across]
			l.overlaps[cell].inLine[line], l.overlaps[cell].inRegion[line] = inLine[number], inRegion[number]
		}
	}
}

func (l *layout) firstRule(unit int) rule { return rule(unit) << (l.shift & 7) }

// digitOf is the digit that a unit's rule is about.
func (l *layout) digitOf(r rule) uint8 { return uint8(r & (l.firstRule(1) - 1)) }

// resized returns n elements of any value, in the memory of s if it has room.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// bit is the set that holds only i. The mask spares a range check.
func bit(i uint8) uint64 { return 1 << (i & 63) }

// several reports whether a set has two members or more.
func several(set uint64) bool { return set&(set-1) != 0 }

func lowest(set uint64) uint8 { return uint8(bits.TrailingZeros64(set)) }

// allOf is the set of the first n numbers, for n from 1 to 64.
func allOf(n int) uint64 { return ^uint64(0) >> (64 - n) }
