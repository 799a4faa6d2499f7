package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const (
	vectorLanes = 16
	vectorBytes = 32
)

// vector is a register of sixteen 16-bit lanes. The last operand of the
// helpers below may be an address instead.
type vector = operand.Op

type instruction func(...operand.Op)

// apply runs op into a new register.
func apply(op instruction, operands ...operand.Op) vector {
	result := asm.YMM()
	op(append(operands, result)...)
	return result
}

// avo gives these three a fixed number of operands.
func vpand(ops ...operand.Op)  { asm.VPAND(ops[0], ops[1], ops[2]) }
func vpandn(ops ...operand.Op) { asm.VPANDN(ops[0], ops[1], ops[2]) }
func vpor(ops ...operand.Op)   { asm.VPOR(ops[0], ops[1], ops[2]) }

func and(a, b vector) vector      { return apply(vpand, b, a) }
func notAnd(a, b vector) vector   { return apply(vpandn, b, a) }
func or(a, b vector) vector       { return apply(vpor, b, a) }
func add(a, b vector) vector      { return apply(asm.VPADDW, b, a) }
func subtract(a, b vector) vector { return apply(asm.VPSUBW, b, a) }
func equal(a, b vector) vector    { return apply(asm.VPCMPEQW, b, a) }

func shiftLeft(v vector, by uint8) vector { return apply(asm.VPSLLW, operand.U8(by), v) }

func zeros() vector {
	v := asm.YMM()
	asm.VPXOR(v, v, v)
	return v
}

// accumulate folds v into total, which starts as nil.
func accumulate(total *vector, v vector, op instruction) {
	if *total != nil {
		v = apply(op, v, *total)
	}
	*total = v
}

func load(address operand.Mem) vector {
	v := asm.YMM()
	asm.VMOVDQU(address, v)
	return v
}

func store(address operand.Mem, v vector) { asm.VMOVDQU(v, address) }

// array is the address of a row of vectors.
type array operand.Mem

func (a array) at(i int) operand.Mem { return operand.Mem(a).Offset(i * vectorBytes) }

// boardArgument is the board that a function's argument b points to.
func boardArgument() array { return array{Base: asm.Load(asm.Param("b"), asm.GP64())} }

// scratch reserves n vectors on the stack, aligned so that none spans two
// cache lines.
func scratch(n int) array {
	base := asm.GP64()
	asm.LEAQ(asm.AllocLocal((n+1)*vectorBytes).Offset(vectorBytes), base)
	asm.ANDQ(operand.I8(-vectorBytes), base)
	return array{Base: base}
}

func constant(name string, valueOf func(lane int) int) operand.Mem {
	address := asm.GLOBL(name, asm.RODATA|asm.NOPTR)
	for first := 0; first < vectorLanes; first += 4 {
		var word operand.U64
		for i := range 4 {
			word |= operand.U64(valueOf(first+i)) << (16 * i)
		}
		asm.DATA(2*first, word)
	}
	return address
}

// laneShuffle is the VPSHUFB control by which lane i of each word takes the
// value of lane source[i].
func laneShuffle(name string, source [4]int) operand.Mem {
	return constant(name, func(lane int) int {
		low := 2 * (lane&4 + source[lane%4])
		return low | (low+1)<<8
	})
}
