package jigsaw

import "slices"

// orderUnusedDigits keeps one of each set of solutions that differ only in the
// names of the digits that are nowhere on the board: the one that has them in
// rising order along a house. Otherwise a solver refutes each order by itself.
func (f *Formula) orderUnusedDigits() {
	unused := f.every
	for _, digit := range f.filled {
		unused &^= 1 << (digit - 1) // a blank shifts out of the word
	}
	if unused.count() < 2 {
		return
	}
	for house := f.mostEntangled(); unused.count() >= 2; unused &= unused - 1 {
		smaller, larger := f.litsOf(unused.first()), f.litsOf((unused & (unused - 1)).first())
		f.choices = f.choices[:0]
		for _, cell := range house {
			if larger[cell] != 0 {
				f.CNF.AddClause(append(f.choices, -larger[cell])...)
			}
			if smaller[cell] != 0 {
				f.choices = append(f.choices, smaller[cell])
			}
		}
	}
}

// mostEntangled returns the house whose cells see the most cells, as their
// regions and lines share the fewest. Fixing its digits prunes the most.
func (b *board) mostEntangled() []uint16 {
	shared := make([]int, int(families)*b.size)
	for _, houses := range b.houseOf {
		for _, other := range b.house(regions, int(houses[regions])) {
			if b.houseOf[other][rows] == houses[rows] || b.houseOf[other][columns] == houses[columns] {
				for f, house := range houses {
					shared[f*b.size+int(house)]++
				}
			}
		}
	}
	best := slices.Index(shared, slices.Min(shared))
	return b.house(family(best/b.size), best%b.size)
}
