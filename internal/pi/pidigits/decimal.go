package pidigits

import (
	"math/big"
	"math/bits"

	"github.com/sudosat/sudosat/internal/pi/fork"
)

const (
	// maxLeafDecimals is the most decimals that math/big converts at a time.
	maxLeafDecimals = 300
	// grainDecimals is the least number of decimals worth handing to another core.
	grainDecimals = 1 << 16
)

// fraction is what follows the point in numerator/2^bits. Numerators are
// shared, so they never change.
type fraction struct {
	numerator *big.Int
	bits      int
}

// cut returns the first n bits of f, with nothing before the point.
func (f fraction) cut(n int) fraction {
	z := new(big.Int).Rsh(lowWords(f.numerator, f.bits), uint(f.bits-n))
	words := z.Bits()
	if top := n / bits.UintSize; top < len(words) {
		words[top] &= 1<<(n%bits.UintSize) - 1
		z.SetBits(words[:top+1])
	}
	return fraction{z, n}
}

// lowWords returns the words of x that hold its n lowest bits, without a copy.
func lowWords(x *big.Int, n int) *big.Int {
	words := x.Bits()
	return new(big.Int).SetBits(words[:min(len(words), n/bits.UintSize+1)])
}

// converter halves a fraction's decimals until they are few. It needs no
// division: the first half are those of a shorter fraction, and the second
// half come to the front when the fraction is multiplied by a power of ten.
type converter struct {
	*computation
	leaf      int        // decimals at the lowest level
	leafScale *big.Int   // 10^leaf
	fives     []*big.Int // 5^(leaf·2^level)
}

// toDecimal fills decimals from f, which must have a word to spare.
func (c *computation) toDecimal(decimals []byte, f fraction) {
	levels := bits.Len(uint(len(decimals) / maxLeafDecimals))
	v := converter{computation: c, leaf: len(decimals)>>levels + 1}
	power := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(v.leaf)), nil)
	v.leafScale = new(big.Int).Lsh(power, uint(v.leaf))
	v.fives = []*big.Int{power}
	for len(v.fives) < levels && !c.stopped() {
		power = c.product(power, power)
		v.fives = append(v.fives, power)
	}
	v.convert(decimals, f, decimalShare)
}

func (v *converter) convert(decimals []byte, f fraction, share float64) {
	if v.stopped() {
		return
	}
	if len(decimals) <= v.leaf {
		v.convertLeaf(decimals, f)
		v.meter.add(share)
		return
	}
	level := bits.Len(uint((len(decimals)-1)/v.leaf)) - 1
	front, back := decimals[:v.leaf<<level], decimals[v.leaf<<level:]
	own := share / float64(level+2)
	convertFront := func() { v.convert(front, f.cut(bitsFor(len(front))+wordBits), (share-own)/2) }
	convertBack := func() {
		// The twos of the power of ten only move the point.
		point := f.bits - len(front)
		shifted := fraction{v.product(lowWords(f.numerator, point), v.fives[level]), point}
		v.meter.add(own)
		v.convert(back, shifted.cut(bitsFor(len(back))+wordBits), (share-own)/2)
	}
	if len(decimals) < grainDecimals {
		convertFront()
		convertBack()
		return
	}
	fork.Both(convertFront, convertBack)
}

func (v *converter) convertLeaf(decimals []byte, f fraction) {
	whole := new(big.Int).Mul(f.numerator, v.leafScale)
	// The leading 1 keeps the zeros after it.
	whole.Add(whole.Rsh(whole, uint(f.bits)), v.leafScale)
	copy(decimals, whole.Append(nil, 10)[1:])
}
