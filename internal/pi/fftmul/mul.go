// Package fftmul multiplies large integers with a floating-point FFT.
//
// Operands are cut into balanced 16-bit digits. A product of 2n digits is a
// polynomial modulo xⁿ - i with the low digits in the real parts and the high
// digits in the imaginary parts, so real data costs no extra pass.
package fftmul

import (
	"math/big"
	"math/bits"
)

// minWords is the operand length from which the transform beats math/big.
const minWords = 128

// Multiplier keeps scratch memory from one product to the next, until Release.
// The zero value is ready for use, by any number of goroutines.
type Multiplier struct{ pool pool }

// Release frees the scratch memory. No product may be under way.
func (m *Multiplier) Release() { m.pool.freeIdle() }

// Mul returns x·y.
func (m *Multiplier) Mul(x, y *big.Int) *big.Int {
	if len(x.Bits()) < len(y.Bits()) {
		x, y = y, x
	}
	if len(y.Bits()) < minWords || bits.UintSize != 64 {
		return new(big.Int).Mul(x, y)
	}
	words, roundOff := m.transformProduct(x.Bits(), y.Bits())
	if roundOff > maxRoundOff {
		return m.mulByHalves(x, y)
	}
	z := new(big.Int).SetBits(words)
	if x.Sign() != y.Sign() {
		z.Neg(z)
	}
	return z
}

// mulByHalves is for long, regular operands, whose digits' products add up
// instead of cancelling and so outgrow a float64.
func (m *Multiplier) mulByHalves(x, y *big.Int) *big.Int {
	shift := uint(x.BitLen() / 2)
	high := new(big.Int).Rsh(x, shift)
	low := new(big.Int).Lsh(high, shift)
	low.Sub(x, low)
	z := m.Mul(high, y)
	return z.Add(z.Lsh(z, shift), m.Mul(low, y))
}

// transformProduct returns x·y, and the largest distance that a coefficient
// had to be rounded.
func (m *Multiplier) transformProduct(x, y []big.Word) (z []big.Word, roundOff float64) {
	// Balancing the digits may carry into one more word.
	n := transformLength((len(x) + len(y) + 1) * digitsPerWord / 2)
	scratch := m.pool.borrow(2 * n)
	defer m.pool.giveBack(scratch)
	a, b := scratch.numbers[:n], scratch.numbers[n:2*n]
	pack(a, x)
	pack(b, y)
	convolve(a, b, rightAngle)
	return unpack(a)
}
