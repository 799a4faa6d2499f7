package pidigits

import (
	"math/big"
	"math/bits"
	"sync/atomic"

	"github.com/sudosat/sudosat/internal/pi/fork"
)

// Bellard's formula gives π's bits from any position on, without those before:
//
//	π = 1/64 · Σ (-1)ⁿ/1024ⁿ · (-32/(4n+1) - 1/(4n+3) + 256/(10n+1) - 64/(10n+3)
//	                            - 4/(10n+5) - 4/(10n+7) + 1/(10n+9))
//
// It shares neither constants nor the long product with the series.

// ratio is a part of one of Bellard's terms.
type ratio struct {
	numerator, denominator uint64
	negative               bool
}

// bellardRatios joins the fractions of term n in pairs. For MaxDecimals the
// denominators are below 2⁶³.
func bellardRatios(n uint64) [4]ratio {
	a, b, odd := 4*n, 10*n, n%2 == 1
	return [4]ratio{
		{32*(a+3) + (a + 1), (a + 1) * (a + 3), !odd},
		{256*(b+3) - 64*(b+1), (b + 1) * (b + 3), odd},
		{4*(b+7) + 4*(b+5), (b + 5) * (b + 7), !odd},
		{1, b + 9, odd},
	}
}

// bellard returns the 64 bits of π that follow the first position bits after
// the point, and how far off rounding may have put them.
func (c *computation) bellard(position int) (word, tolerance uint64) {
	const grainTerms = 1 << 14
	top := position + wordBits - 6 // term n is scaled by 2^(top-10n)
	terms := top/10 + 2
	var sum atomic.Uint64
	fork.Range(0, terms, grainTerms, func(from, to int) {
		if c.stopped() {
			return
		}
		var part uint64
		for n := from; n < to; n++ {
			ratios := bellardRatios(uint64(n))
			for i, quotient := range scaledQuotients(&ratios, top-10*n) {
				if ratios[i].negative {
					quotient = -quotient
				}
				part += quotient
			}
		}
		sum.Add(part)
		c.meter.add(bellardShare * float64(to-from) / float64(terms))
	})
	return sum.Load(), 4 * uint64(terms+1)
}

// scaledQuotients returns the low 64 bits of the whole part of 2^exponent times
// each ratio. The four run side by side, to fill the multiplier's pipeline.
func scaledQuotients(ratios *[4]ratio, exponent int) (quotients [4]uint64) {
	if exponent < wordBits {
		for i, r := range ratios {
			quotients[i] = r.scaledQuotient(exponent)
		}
		return quotients
	}
	var moduli [4]montgomery
	var powers [4]uint64
	steps := bits.Len(uint(exponent)) - 6
	for i, r := range ratios {
		moduli[i] = newMontgomery(r.denominator)
		powers[i] = bits.Rem64(1<<(exponent>>steps), 0, r.denominator)
	}
	for steps--; steps >= 0; steps-- {
		bit := uint(exponent>>steps) & 1
		powers[0] = moduli[0].mul(powers[0], powers[0]<<bit)
		powers[1] = moduli[1].mul(powers[1], powers[1]<<bit)
		powers[2] = moduli[2].mul(powers[2], powers[2]<<bit)
		powers[3] = moduli[3].mul(powers[3], powers[3]<<bit)
	}
	// The dividend is 0 modulo 2⁶⁴, so there quotient·denominator = -remainder.
	for i, m := range moduli {
		quotients[i] = -m.mul(powers[i], ratios[i].numerator) * m.inverse
	}
	return quotients
}

// scaledQuotient is the plain way, for the last few terms.
func (r ratio) scaledQuotient(exponent int) uint64 {
	z := new(big.Int).SetUint64(r.numerator)
	z.Quo(z.Lsh(z, uint(exponent+wordBits)), new(big.Int).SetUint64(r.denominator))
	return fraction{z, 2 * wordBits}.cut(wordBits).numerator.Uint64()
}

// montgomery multiplies modulo an odd number without dividing.
type montgomery struct {
	modulus uint64
	inverse uint64 // of the modulus, modulo 2⁶⁴
}

func newMontgomery(modulus uint64) montgomery {
	inverse := 3*modulus ^ 2 // right in five bits; each step doubles that
	for range 4 {
		inverse *= 2 - modulus*inverse
	}
	return montgomery{modulus, inverse}
}

// mul returns x·y/2⁶⁴ modulo m, for x below m.
func (m montgomery) mul(x, y uint64) uint64 {
	high, low := bits.Mul64(x, y)
	excess, _ := bits.Mul64(low*m.inverse, m.modulus)
	z := high - excess
	return z + m.modulus&uint64(int64(z)>>63)
}
