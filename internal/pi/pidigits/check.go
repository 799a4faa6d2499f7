package pidigits

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// checkPrime is the modulus of the checks by remainder. A wrong number passes
// one with a chance of one in checkPrime.
const checkPrime = 1<<63 - 25

func remainder(x *big.Int) *big.Int { return new(big.Int).Mod(x, big.NewInt(checkPrime)) }

func (c *computation) checkedProduct(x, y *big.Int) (*big.Int, error) {
	if c.stopped() {
		return nil, c.ctx.Err()
	}
	z := c.product(x, y)
	if remainder(z).Cmp(remainder(new(big.Int).Mul(remainder(x), remainder(y)))) != 0 {
		return nil, errors.New("a product has the wrong remainder")
	}
	return z, nil
}

// checkLastWord compares the end of π's fraction with Bellard's formula.
func (c *computation) checkLastWord(f fraction) error {
	position := f.bits - wordBits
	got := fraction{f.numerator, wordBits}.cut(wordBits).numerator.Uint64()
	want, tolerance := c.bellard(position)
	if got-want+tolerance > 2*tolerance {
		return fmt.Errorf("after bit %d the series has %016x, and Bellard's formula %016x", position, got, want)
	}
	return nil
}

// checkDecimals confirms that the n decimals, all of them, are the whole part
// of f·10ⁿ, and that f is exact enough to settle the last.
func (c *computation) checkDecimals(decimals []byte, f fraction) error {
	defer c.meter.add(checkShare)
	fives, err := c.powerOfFive(len(decimals))
	if err != nil {
		return err
	}
	scaled, err := c.checkedProduct(f.numerator, fives)
	if err != nil {
		return err
	}
	point := f.bits - len(decimals)
	if next := (fraction{scaled, point}).cut(wordBits).numerator.Uint64(); next == 0 || next == math.MaxUint64 {
		return errors.New("the guard digits do not settle the last decimal")
	}
	if remainder(scaled.Rsh(scaled, uint(point))).Uint64() != decimalRemainder(decimals) {
		return errors.New("the decimals differ from the binary value")
	}
	return nil
}

func (c *computation) powerOfFive(n int) (*big.Int, error) {
	if n == 0 {
		return big.NewInt(1), nil
	}
	root, err := c.powerOfFive(n / 2)
	if err != nil {
		return nil, err
	}
	power, err := c.checkedProduct(root, root)
	if err == nil && n%2 == 1 {
		power.Mul(power, big.NewInt(5))
	}
	return power, err
}

func decimalRemainder(decimals []byte) uint64 {
	const decimalsPerWord = 18
	var r uint64
	for group := range slices.Chunk(decimals, decimalsPerWord) {
		value, scale := uint64(0), uint64(1)
		for _, digit := range group {
			value, scale = 10*value+uint64(digit-'0'), 10*scale
		}
		high, low := bits.Mul64(r, scale)
		r = (bits.Rem64(high, low, checkPrime) + value) % checkPrime
	}
	return r
}
