package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const (
	round         = "round"
	contradiction = "contradiction"
)

// propagate writes the twin of propagatePortable. Each round hands its triads
// to the next in registers, so that the cells' trip through memory is off the
// critical path.
func (g generator) propagate() {
	asm.TEXT("propagateAVX2", asm.NOSPLIT, "func(b *[9][4]uint64) bool")
	board, singles := boardArgument(), scratch(size+1)
	lastSum := singles.at(size)
	var rows, columns triads
	for position := range size {
		gather(&rows, &columns, position, load(board.at(position)), vpor)
	}
	store(lastSum, zeros())

	asm.Label(round)
	asm.Comment("Locked candidates.")
	keptColumns := matched(columns, inStack)
	keptRows := matched(rows, g.inBand)
	asm.VPTEST(g.everyCell, and(inAny(keptRows), inAny(keptColumns)))
	asm.JCC(operand.LabelRef(contradiction))

	asm.Comment("Hidden and naked singles.")
	placed := g.findSingles(board, singles, keptRows, keptColumns)

	asm.Comment("Placed digits leave the rest of their boxes.")
	var nextRows, nextColumns triads
	var sum, least vector
	for position := range size {
		digits := notAnd(subtract(placed, singles.at(position)), board.at(position))
		store(board.at(position), digits)
		gather(&nextRows, &nextColumns, position, digits, vpor)
		accumulate(&sum, digits, asm.VPADDW)
		accumulate(&least, digits, asm.VPMINUW)
	}
	for i := range rows {
		asm.VMOVDQA(nextRows[i], rows[i])
		asm.VMOVDQA(nextColumns[i], columns[i])
	}
	asm.VPTEST(g.everyCell, equal(least, zeros()))
	asm.JNE(operand.LabelRef(contradiction))

	asm.Comment("Candidates only go, so an equal sum means that nothing changed.")
	change := subtract(sum, lastSum)
	store(lastSum, sum)
	asm.VPTEST(change, change)
	asm.JNE(operand.LabelRef(round))
	returnBool(1)

	asm.Label(contradiction)
	returnBool(0)
}

// findSingles narrows the cells to what their triads allow and to their hidden
// singles. It stores the decided ones in singles, and returns their sum.
func (g generator) findSingles(board, singles array, rows, columns triads) (placed vector) {
	elsewhere, zero := or(inSeveral(rows), inSeveral(columns)), zeros()
	for position := range size {
		digits := and(columns[position%3], and(rows[position/3], board.at(position)))
		hidden := notAnd(elsewhere, digits)
		digits = or(hidden, and(digits, equal(hidden, zero)))
		single := and(digits, equal(g.dropLowest(digits), zero))
		store(board.at(position), digits)
		store(singles.at(position), single)
		accumulate(&placed, single, asm.VPADDW)
	}
	return placed
}

func matched(t triads, neighbours func(vector) (next, previous vector)) (kept triads) {
	var u, v triads
	for i := range t {
		u[i], v[i] = neighbours(t[i])
	}
	for i := range t {
		j, k := (i+1)%3, (i+2)%3
		kept[i] = and(t[i], or(and(u[j], v[k]), and(u[k], v[j])))
	}
	return kept
}

func inAny(t triads) vector     { return or(or(t[0], t[1]), t[2]) }
func inSeveral(t triads) vector { return or(and(t[0], t[1]), and(or(t[0], t[1]), t[2])) }

func returnBool(value operand.U8) {
	result := asm.GP8()
	asm.MOVB(value, result)
	asm.Store(result, asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
}
