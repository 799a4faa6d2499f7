package pidigits

import (
	"math"
	"math/big"

	"github.com/sudosat/sudosat/internal/pi/fork"
)

// Term k of the Chudnovsky series is (termBase + termStep·k) times the product
// of p(j)/q(j) for j from 1 to k, where
//
//	p(j) = -(6j-5)(2j-1)(6j-1)
//	q(j) = j³·640320³/24 = j³·qOdd·2^qTwos.
const (
	termBase = 13591409
	termStep = 545140134
	qOdd     = 333833583375
	qTwos    = 15
	// bitsPerTerm is just under the log₂ of the ratio of a term to the next.
	bitsPerTerm = 47.11
)

const (
	// blockTerms is the number of terms summed one by one.
	blockTerms = 16
	// grainTerms is the least number of terms worth handing to another core.
	grainTerms = 2048
)

// span sums a range of terms: t/q is their sum, and p/q is the factor that
// they pass on to the terms after them.
type span struct{ p, q, t float }

// series sums the Chudnovsky series as a quotient.
func (c *computation) series(precision int) (numerator, denominator float) {
	// The linear factor of the last term takes up to two terms more.
	s := splitter{c, precision, int(float64(precision)/bitsPerTerm) + 3}
	sum := s.sum(1, s.end, seriesShare)
	return sum.q.times(termBase).plus(sum.t), sum.q
}

// splitter sums the terms before end by binary splitting.
type splitter struct {
	*computation
	precision, end int
}

// precisionAt returns how many bits of term k and those after it reach the sum.
func (s splitter) precisionAt(k int) int {
	return max(0, s.precision-int(float64(k-1)*bitsPerTerm)) + wordBits
}

// sum sums the terms from first up to last, which is left out, and tells the
// meter of share.
func (s splitter) sum(first, last int, share float64) span {
	if last-first <= grainTerms || s.stopped() {
		defer s.meter.add(share)
		return s.sumAlone(first, last)
	}
	own := share / math.Log2(float64(last-first)/blockTerms)
	middle := (first + last) / 2
	var left, right span
	fork.Both(
		func() { left = s.sum(first, middle, (share-own)/2) },
		func() { right = s.sum(middle, last, (share-own)/2) })
	defer s.meter.add(own)
	return s.join(left, right, first, middle, last)
}

func (s splitter) sumAlone(first, last int) span {
	if s.stopped() {
		return span{one, one, one}
	}
	if last-first <= blockTerms {
		return sumBlock(first, last)
	}
	middle := (first + last) / 2
	return s.join(s.sumAlone(first, middle), s.sumAlone(middle, last), first, middle, last)
}

func (s splitter) join(left, right span, first, middle, last int) span {
	precision := s.precisionAt(first)
	joined := span{
		q: s.mul(left.q, right.q, precision),
		t: s.mul(left.t, right.q, precision).plus(s.mul(left.p, right.t, s.precisionAt(middle))),
	}
	if last < s.end {
		joined.p = s.mul(left.p, right.p, s.precisionAt(last))
	}
	return joined
}

// sumBlock uses Horner's rule, from the last term back.
func sumBlock(first, last int) span {
	p, q, t := big.NewInt(1), big.NewInt(1), new(big.Int)
	var factor, word, scratch big.Int
	for k := int64(last - 1); k >= int64(first); k-- {
		t.Add(t, scratch.Mul(q, word.SetInt64(termBase+termStep*k)))
		factor.Mul(factor.SetInt64((6*k-5)*(6*k-1)), word.SetInt64(1-2*k))
		t.Set(scratch.Mul(t, &factor))
		p.Set(scratch.Mul(p, &factor))
		q.Mul(q, word.SetUint64(uint64(k)*qOdd))
		q.Mul(q, word.SetInt64(k*k))
		q.Lsh(q, qTwos)
	}
	return span{float{p, 0}, withoutTwos(q), float{t, 0}}
}

// withoutTwos moves the factors of two to the exponent, where they cost nothing.
func withoutTwos(x *big.Int) float {
	twos := x.TrailingZeroBits()
	return float{x.Rsh(x, twos), int(twos)}
}
