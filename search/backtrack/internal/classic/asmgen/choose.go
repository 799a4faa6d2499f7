package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// choose writes the twin of choosePortable.
func (g generator) choose() {
	asm.TEXT("chooseAVX2", asm.NOSPLIT, "func(b *[9][4]uint64) uint16")
	board, zero := boardArgument(), zeros()

	asm.Comment("Count the undecided cells in each triad, then around it.")
	var rows, columns triads
	for position := range size {
		decided := equal(g.dropLowest(load(board.at(position))), zero)
		gather(&rows, &columns, position, notAnd(decided, g.ones), asm.VPADDW)
	}
	inBox := add(add(rows[0], rows[1]), rows[2])
	for i := range rows {
		rows[i] = shiftLeft(add(add(g.inBand(rows[i])), inBox), peersShift)
		columns[i] = shiftLeft(add(inStack(columns[i])), peersShift)
	}

	asm.Comment("Rate each cell.")
	var best vector
	name := load(g.laneNumbers)
	for position := range size {
		rest := g.dropLowest(load(board.at(position)))
		pair := shiftLeft(and(equal(g.dropLowest(rest), zero), g.ones), pairShift)
		choice := or(or(pair, name), add(rows[position/3], columns[position%3]))
		accumulate(&best, notAnd(equal(rest, zero), choice), asm.VPMAXUW)
		if position < size-1 {
			name = add(name, g.nextPosition)
		}
	}
	asm.Store(greatestLane(best), asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
}

// greatestLane inverts the lanes, as there is an instruction only for the least.
func greatestLane(v vector) reg.Register {
	inverse := notAnd(v, equal(v, v)).(reg.VecVirtual)
	half, result := asm.XMM(), asm.GP32()
	asm.VEXTRACTI128(operand.U8(1), inverse, half)
	asm.VPMINUW(inverse.AsX(), half, half)
	asm.VPHMINPOSUW(half, half)
	asm.VMOVD(half, result)
	asm.NOTL(result)
	return result.As16()
}
