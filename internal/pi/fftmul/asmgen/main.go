// Asmgen writes the AVX2 twins of the kernels in ../kernels.go. It is a module
// of its own, so that users of sudosat do not depend on avo.
//
// A register holds two complex numbers. The signatures here give only the
// layout of the arguments; ../kernels_amd64.go has their types.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	complexSize = 16
	vectorSize  = 2 * complexSize
	twiddleSize = 3 * complexSize
)

func main() {
	ConstraintExpr("!purego")
	radix4("forward4AVX2", forwardButterfly)
	radix4("inverse4AVX2", inverseButterfly)
	for _, radix := range []int{2, 3, 5, 7} {
		mix(radix)
	}
	mulPairs()
	rotate()
	spread()
	gather()
	Generate()
}

type vector = reg.VecVirtual

// apply emits an instruction whose last operand is a new register.
func apply(instruction func(...Op), operands ...Op) vector {
	result := YMM()
	instruction(append(operands, result)...)
	return result
}

func add(a, b Op) vector { return apply(VADDPD, b, a) }
func sub(a, b Op) vector { return apply(VSUBPD, b, a) }
func load(m Mem) vector  { return apply(VMOVUPD, m) }

// swap exchanges real and imaginary parts.
func swap(z Op) vector { return apply(VPERMILPD, Imm(0b0101), z) }

// loadTwo loads the complex numbers at m and gap bytes further on.
func loadTwo(m Mem, gap int) vector {
	z := YMM()
	VBROADCASTF128(m, z)
	VINSERTF128(Imm(1), m.Offset(gap), z, z)
	return z
}

func storeTwo(z vector, m Mem, gap int) {
	VMOVUPD(z.AsX(), m)
	VEXTRACTF128(Imm(1), z, m.Offset(gap))
}

func constant(bits uint64) vector {
	word, lane := GP64(), XMM()
	MOVQ(U64(bits), word)
	VMOVQ(word, lane)
	return apply(VPBROADCASTQ, lane)
}

// factor is a multiplier with each of its parts in both places of a number.
type factor struct{ re, im vector }

func broadcast(m Mem) factor {
	return factor{apply(VBROADCASTSD, m), apply(VBROADCASTSD, m.Offset(8))}
}

func asFactor(z vector) factor {
	return factor{apply(VMOVDDUP, z), apply(VPERMILPD, Imm(0b1111), z)}
}

func (f factor) times(z vector) vector {
	product := apply(VMULPD, f.im, swap(z))
	VFMADDSUB231PD(f.re, z, product)
	return product
}

func (f factor) conjugateTimes(z vector) vector {
	product := apply(VMULPD, f.im, swap(z))
	VFMSUBADD231PD(f.re, z, product)
	return product
}

// plusMinusI returns a + ib and a - ib.
func plusMinusI(a, b, ones vector) (plus, minus vector) {
	plus, minus = YMM(), swap(b)
	VADDSUBPD(minus, a, plus)
	VFMSUBADD231PD(ones, a, minus)
	return plus, minus
}

func base(slice string) Mem             { return Mem{Base: Load(Param(slice).Base(), GP64())} }
func length(slice string) reg.Register  { return Load(Param(slice).Len(), GP64()) }
func advance(pointer Mem, distance int) { ADDQ(U32(distance), pointer.Base) }

// countDown emits a loop that takes step from the counter until none is left.
// The body runs at least once.
func countDown(label string, counter reg.Register, step uint64, body func()) {
	Label(label)
	body()
	SUBQ(Imm(step), counter)
	JG(LabelRef(label))
}

func finish() {
	VZEROUPPER()
	RET()
}

// rowsAt addresses count rows from x on, which lie "stride" numbers apart.
func rowsAt(x Mem, count int) []Mem {
	stride := Load(Param("stride"), GP64())
	SHLQ(Imm(4), stride)
	rows := []Mem{x}
	for row := 1; row < count; row++ {
		distance := GP64()
		IMUL3Q(U32(row), stride, distance)
		rows = append(rows, x.Idx(distance, 1))
	}
	return rows
}

func radix4(name string, butterfly func(rows []Mem, u [3]factor, ones vector)) {
	TEXT(name, NOSPLIT, "func(x []complex128, stride, columns int, twiddles [][3]complex128)")
	block, twiddle, x := base("x"), base("twiddles"), Mem{Base: GP64()}
	rows, ones := rowsAt(x, 4), constant(math.Float64bits(1))
	countDown("block", length("twiddles"), 1, func() {
		var u [3]factor
		for i := range u {
			u[i] = broadcast(twiddle.Offset(i * complexSize))
		}
		MOVQ(block.Base, x.Base)
		countDown("column", Load(Param("columns"), GP64()), 2, func() {
			butterfly(rows, u, ones)
			advance(x, vectorSize)
		})
		LEAQ(block.Idx(rows[1].Index, 4), block.Base)
		advance(twiddle, twiddleSize)
	})
	finish()
}

func forwardButterfly(rows []Mem, u [3]factor, ones vector) {
	a, b := load(rows[0]), u[0].times(load(rows[1]))
	c, d := u[1].times(load(rows[2])), u[2].times(load(rows[3]))
	even, odd := add(a, c), add(b, d)
	plus, minus := plusMinusI(sub(a, c), sub(b, d), ones)
	VMOVUPD(add(even, odd), rows[0])
	VMOVUPD(plus, rows[1])
	VMOVUPD(sub(even, odd), rows[2])
	VMOVUPD(minus, rows[3])
}

func inverseButterfly(rows []Mem, u [3]factor, ones vector) {
	a, b, c, d := load(rows[0]), load(rows[1]), load(rows[2]), load(rows[3])
	even, odd := add(a, c), add(b, d)
	plus, minus := plusMinusI(sub(a, c), sub(b, d), ones)
	VMOVUPD(add(even, odd), rows[0])
	VMOVUPD(u[0].conjugateTimes(minus), rows[1])
	VMOVUPD(u[1].conjugateTimes(sub(even, odd)), rows[2])
	VMOVUPD(u[2].conjugateTimes(plus), rows[3])
}

func mix(radix int) {
	TEXT(fmt.Sprintf("mix%dAVX2", radix), NOSPLIT, "func(x []complex128, stride, columns int, matrix []complex128)")
	x, matrix := base("x"), base("matrix")
	rows := rowsAt(x, radix)
	countDown("column", Load(Param("columns"), GP64()), 2, func() {
		var column []vector
		for _, row := range rows {
			column = append(column, load(row))
		}
		for k, row := range rows {
			VMOVUPD(dotProduct(matrix.Offset(k*radix*complexSize), column), row)
		}
		advance(x, vectorSize)
	})
	finish()
}

func dotProduct(entries Mem, column []vector) vector {
	first := broadcast(entries)
	byReal, byImaginary := apply(VMULPD, first.re, column[0]), apply(VMULPD, first.im, column[0])
	for j := 1; j < len(column); j++ {
		entry := broadcast(entries.Offset(j * complexSize))
		VFMADD231PD(entry.re, column[j], byReal)
		VFMADD231PD(entry.im, column[j], byImaginary)
	}
	VADDSUBPD(swap(byImaginary), byReal, byReal)
	return byReal
}

// mulPairs works on two polynomials at a time: those modulo x² - u and x² - iu,
// and then the two whose roots are the negatives.
func mulPairs() {
	TEXT("mulPairsAVX2", NOSPLIT, "func(a, b []complex128, twiddles [][3]complex128)")
	a, b, twiddle := base("a"), base("b"), base("twiddles")
	zeros := constant(0)
	countDown("block", length("twiddles"), 1, func() {
		u, iu := YMM(), YMM()
		VBROADCASTF128(twiddle, u)
		VADDSUBPD(swap(u), zeros, iu)
		VBLENDPD(Imm(0b1100), iu, u, u)
		roots := asFactor(u)
		for _, combine := range []func(a, b Op) vector{add, sub} {
			a0, a1 := loadTwo(a, vectorSize), loadTwo(a.Offset(complexSize), vectorSize)
			b0, b1 := asFactor(loadTwo(b, vectorSize)), asFactor(loadTwo(b.Offset(complexSize), vectorSize))
			storeTwo(combine(b0.times(a0), roots.times(b1.times(a1))), a, vectorSize)
			storeTwo(add(b1.times(a0), b0.times(a1)), a.Offset(complexSize), vectorSize)
			advance(a, 2*vectorSize)
			advance(b, 2*vectorSize)
		}
		advance(twiddle, twiddleSize)
	})
	finish()
}

func rotate() {
	TEXT("rotateAVX2", NOSPLIT, "func(dst, src [][3]complex128, turn *[3]complex128)")
	dst, src, turn := base("dst"), base("src"), Mem{Base: Load(Param("turn"), GP64())}
	// Two overlapping vectors cover the three numbers.
	front, back := asFactor(load(turn)), asFactor(load(turn.Offset(complexSize)))
	countDown("twiddle", length("dst"), 1, func() {
		VMOVUPD(front.times(load(src)), dst)
		VMOVUPD(back.times(load(src.Offset(complexSize))), dst.Offset(complexSize))
		advance(src, twiddleSize)
		advance(dst, twiddleSize)
	})
	finish()
}

func spread() {
	TEXT("spreadAVX2", NOSPLIT, "func(a []complex128, low, high []uint64)")
	a, low, high := base("a"), base("low"), base("high")
	// interleave widens four digits of low and four of high to 32 bits.
	interleave := func(offset int) vector {
		re, im := XMM(), XMM()
		VMOVQ(low.Offset(offset), re)
		VMOVQ(high.Offset(offset), im)
		VPUNPCKLWD(im, re, re)
		return apply(VPMOVSXWD, re)
	}
	countDown("word", length("a"), 4, func() {
		const thisWord, oneDigitBack = 8, 6
		digits := apply(VPADDD, interleave(thisWord), apply(VPSRLD, Imm(31), interleave(oneDigitBack)))
		VMOVUPD(apply(VCVTDQ2PD, digits.AsX()), a)
		VEXTRACTI128(Imm(1), digits, digits.AsX())
		VMOVUPD(apply(VCVTDQ2PD, digits.AsX()), a.Offset(vectorSize))
		advance(a, 2*vectorSize)
		advance(low, 8)
		advance(high, 8)
	})
	finish()
}

// gather makes two sums at a time.
func gather() {
	TEXT("gatherAVX2", NOSPLIT, "func(sums [][4]uint64, a []complex128, scale float64) (roundOff float64)")
	sums, a := base("sums"), base("a")
	scaleArgument, _ := Param("scale").Resolve()
	scale := apply(VBROADCASTSD, scaleArgument.Addr)
	// Adding magic rounds a number, and leaves it in the low bits as an integer.
	magic := constant(math.Float64bits(3 << 51))
	sign, shiftedSign, worst := constant(1<<63), constant(1<<47), constant(0)
	countDown("words", length("sums"), 2, func() {
		low, high := YMM(), YMM()
		VPXOR(magic, magic, low)
		VPXOR(magic, magic, high)
		for k := range 4 {
			value := apply(VMULPD, scale, loadTwo(a.Offset(k*complexSize), 4*complexSize))
			rounded, off := add(value, magic), YMM()
			VANDNPD(sub(value, sub(rounded, magic)), sign, off)
			VMAXPD(off, worst, worst)
			digit := apply(VPSUBQ, magic, rounded)
			VPADDQ(apply(VPSLLQ, Imm(uint64(16*k)), digit), low, low)
			// AVX2 has no signed shift of 64 bits.
			VPSRLQ(Imm(16), apply(VPADDQ, sign, apply(VPADDQ, digit, high)), high)
			VPSUBQ(shiftedSign, high, high)
		}
		storeTwo(low, sums, vectorSize)
		storeTwo(high, sums.Offset(complexSize), vectorSize)
		advance(a, 8*complexSize)
		advance(sums, 2*vectorSize)
	})
	upper := XMM()
	VEXTRACTF128(Imm(1), worst, upper)
	VMAXPD(upper, worst.AsX(), upper)
	VPERMILPD(Imm(1), upper, worst.AsX())
	VMAXPD(worst.AsX(), upper, upper)
	VZEROUPPER()
	Store(upper, Return("roundOff"))
	RET()
}
