package pidigits

import (
	"math/big"
	"math/bits"
)

// float is mantissa·2^exponent. It stands in for big.Float, which cannot be
// given a faster product. Mantissas are shared, so they never change.
type float struct {
	mantissa *big.Int
	exponent int
}

var one = float{big.NewInt(1), 0}

// cut drops low words, but keeps at least precision bits.
func (x float) cut(precision int) float {
	excess := (x.mantissa.BitLen() - precision) / bits.UintSize
	if excess <= 0 {
		return x
	}
	mantissa := new(big.Int).SetBits(x.mantissa.Bits()[excess:])
	if x.mantissa.Sign() < 0 {
		mantissa.Neg(mantissa)
	}
	return float{mantissa, x.exponent + excess*bits.UintSize}
}

func (x float) times(k int64) float {
	return float{new(big.Int).Mul(x.mantissa, big.NewInt(k)), x.exponent}
}

func (x float) plus(y float) float  { return x.combine(y, (*big.Int).Add) }
func (x float) minus(y float) float { return x.combine(y, (*big.Int).Sub) }

func (x float) combine(y float, operation func(z, a, b *big.Int) *big.Int) float {
	z := new(big.Int)
	if x.exponent >= y.exponent {
		return float{operation(z, z.Lsh(x.mantissa, uint(x.exponent-y.exponent)), y.mantissa), y.exponent}
	}
	return float{operation(z, x.mantissa, z.Lsh(y.mantissa, uint(y.exponent-x.exponent))), x.exponent}
}

func (c *computation) mul(x, y float, precision int) float {
	if c.stopped() {
		return one
	}
	x, y = x.cut(precision), y.cut(precision)
	return float{c.product(x.mantissa, y.mantissa), x.exponent + y.exponent}.cut(precision)
}

// newtonFloor is the precision up to which math/big divides and takes roots.
const newtonFloor = 4096

// halve returns the precision from which one step of Newton's method reaches
// the given one.
func halve(precision int) int { return precision/2 + 32 }

// divide returns x/y. The last step of Newton's method corrects the quotient
// and not the reciprocal, which saves a product of full length.
func (c *computation) divide(x, y float, precision int) float {
	half := halve(precision)
	r := c.reciprocal(y, half)
	quotient := c.mul(x, r, half)
	remainder := x.cut(precision).minus(c.mul(quotient, y, precision))
	return quotient.plus(c.mul(r, remainder, half)).cut(precision)
}

func (c *computation) reciprocal(x float, precision int) float {
	if precision <= newtonFloor {
		x = x.cut(precision)
		shift := precision + x.mantissa.BitLen()
		r := powerOfTwo(shift)
		return float{r.Quo(r, x.mantissa), -shift - x.exponent}
	}
	half := halve(precision)
	r := c.reciprocal(x, half)
	shortfall := one.minus(c.mul(x, r, precision))
	return r.plus(c.mul(r, shortfall, half)).cut(precision)
}

// inverseRoot returns 1/√k.
func (c *computation) inverseRoot(k int64, precision int) float {
	if precision <= newtonFloor {
		shift := precision + wordBits
		r := powerOfTwo(2 * shift)
		return float{r.Sqrt(r.Quo(r, big.NewInt(k))), -shift}
	}
	half := halve(precision)
	r := c.inverseRoot(k, half)
	shortfall := one.minus(c.mul(r, r, precision).times(k))
	shortfall.exponent--
	return r.plus(c.mul(r, shortfall, half)).cut(precision)
}

func powerOfTwo(n int) *big.Int { return new(big.Int).SetBit(new(big.Int), n, 1) }
