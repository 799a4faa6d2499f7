package fftmul

import (
	"math"
	"math/bits"
	"math/cmplx"
	"sync"

	"github.com/sudosat/sudosat/internal/pi/fork"
)

const (
	// pairLength is where the splitting stops: two numbers fill an AVX register.
	pairLength = 2
	// leafLevels of radix 4 are done in one go, on operands in the L1 cache.
	leafLevels = 4
	leafLength = pairLength << (2 * leafLevels)
	// leafTwiddles is 1 + 4 + 16 + ..., a twiddle for each block of each level.
	leafTwiddles = (1<<(2*leafLevels) - 1) / 3
	// grain is the least number of coefficients worth handing to another core.
	grain = 1 << 15
)

// angle is a fraction of a full turn. With a length n it names the modulus
// xⁿ - angle.unit().
type angle float64

const rightAngle angle = 0.25

func (t angle) unit() complex128 {
	sin, cos := math.Sincos(2 * math.Pi * float64(t))
	return complex(cos, sin)
}

// transformLength returns the least length from n on that convolve takes: a
// power of two times 1, 3, 5 or 7.
func transformLength(n int) int {
	step := max(4*pairLength, 1<<bits.Len(uint(n))>>3)
	return (n + step - 1) / step * step
}

// convolve replaces a by the product of the polynomials a and b modulo xⁿ - t,
// times n/pairLength, and spoils b. It factors the modulus, multiplies modulo
// each factor and puts the results together. Going depth first suits every
// level of cache.
func convolve(a, b []complex128, t angle) {
	radix := nextRadix(len(a))
	if radix == 4 && len(a) <= leafLength {
		convolveLeaf(a, b, t)
		return
	}
	s, stride := newSplit(radix, t), len(a)/radix
	if len(a) <= grain {
		s.forward(a, stride, stride)
		s.forward(b, stride, stride)
		for k := range radix {
			convolve(a[k*stride:][:stride], b[k*stride:][:stride], t.factor(radix, k))
		}
		s.inverse(a, stride, stride)
		return
	}
	convolveInParallel(a, b, t, s)
}

func convolveInParallel(a, b []complex128, t angle, s split) {
	stride := len(a) / s.radix
	fork.Range(0, stride, grain/2, func(from, to int) {
		s.forward(a[from:], stride, to-from)
		s.forward(b[from:], stride, to-from)
	})
	fork.Range(0, s.radix, 1, func(k, _ int) {
		convolve(a[k*stride:][:stride], b[k*stride:][:stride], t.factor(s.radix, k))
	})
	fork.Range(0, stride, grain/2, func(from, to int) { s.inverse(a[from:], stride, to-from) })
}

// nextRadix takes the odd factor out first, then a 2 if need be, so that 4s
// alone lead to pairLength.
func nextRadix(n int) int {
	twos := bits.TrailingZeros(uint(n / pairLength))
	switch odd := n / pairLength >> twos; {
	case odd > 1:
		return odd
	case twos%2 == 1:
		return 2
	}
	return 4
}

// factor returns the angle of the k-th of the radix factors of a modulus.
func (t angle) factor(radix, k int) angle { return (t + angle(k)) / angle(radix) }

// twiddle holds u, u² and u³ for a step of radix 4 modulo xⁿ - u⁴.
type twiddle [3]complex128

func newTwiddle(t angle) twiddle {
	u, square := (t / 4).unit(), (t / 2).unit()
	return twiddle{u, square, u * square}
}

// split is one step of the transform: by the butterfly if the radix is 4, and
// otherwise by a matrix.
type split struct {
	radix    int
	twiddle  [1]twiddle
	matrices *matrices
}

func newSplit(radix int, t angle) split {
	if radix == 4 {
		return split{radix: radix, twiddle: [1]twiddle{newTwiddle(t)}}
	}
	return split{radix: radix, matrices: cachedMatrices()[matrixKey{radix, t}]}
}

func (s *split) forward(x []complex128, stride, columns int) {
	if s.radix == 4 {
		forward4(x, stride, columns, s.twiddle[:])
		return
	}
	mix(x, stride, columns, s.radix, s.matrices.forward)
}

func (s *split) inverse(x []complex128, stride, columns int) {
	if s.radix == 4 {
		inverse4(x, stride, columns, s.twiddle[:])
		return
	}
	mix(x, stride, columns, s.radix, s.matrices.inverse)
}

// matrices evaluate a polynomial at the roots of a modulus, and interpolate.
type matrices struct{ forward, inverse []complex128 }

type matrixKey struct {
	radix int
	t     angle
}

// cachedMatrices has the matrices of every step that nextRadix can ask for.
var cachedMatrices = sync.OnceValue(func() map[matrixKey]*matrices {
	cache := map[matrixKey]*matrices{{2, rightAngle}: newMatrices(2, rightAngle)}
	for _, odd := range []int{3, 5, 7} {
		cache[matrixKey{odd, rightAngle}] = newMatrices(odd, rightAngle)
		for k := range odd {
			t := rightAngle.factor(odd, k)
			cache[matrixKey{2, t}] = newMatrices(2, t)
		}
	}
	return cache
})

func newMatrices(radix int, t angle) *matrices {
	m := &matrices{make([]complex128, radix*radix), make([]complex128, radix*radix)}
	for k := range radix {
		for j := range radix {
			power := (t * angle(j)).factor(radix, j*k%radix).unit()
			m.forward[k*radix+j], m.inverse[j*radix+k] = power, cmplx.Conj(power)
		}
	}
	return m
}

// cyclicTwiddles are those of a leaf modulo xⁿ - 1, level after level.
var cyclicTwiddles = sync.OnceValue(func() []twiddle {
	angles := make([]angle, leafTwiddles)
	twiddles := make([]twiddle, leafTwiddles)
	for i := range angles {
		if i > 0 {
			angles[i] = angles[(i-1)/4].factor(4, (i-1)%4)
		}
		twiddles[i] = newTwiddle(angles[i])
	}
	return twiddles
})

// convolveLeaf is convolve for a short length of pairLength times a power of
// four. It derives its twiddles from the cyclic ones, so that no table grows
// with the operands.
func convolveLeaf(a, b []complex128, t angle) {
	var storage [leafTwiddles]twiddle
	cyclic := cyclicTwiddles()
	var level []twiddle
	for stride := len(a) / 4; stride >= pairLength; stride /= 4 {
		blocks := len(a) / (4 * stride)
		level = storage[blocks/3:][:blocks]
		turn := newTwiddle(t / angle(blocks))
		rotate(level, cyclic[blocks/3:], &turn)
		forward4(a, stride, stride, level)
		forward4(b, stride, stride, level)
	}
	mulPairs(a, b, level)
	for stride := pairLength; stride < len(a); stride *= 4 {
		blocks := len(a) / (4 * stride)
		inverse4(a, stride, stride, storage[blocks/3:][:blocks])
	}
}
