package fftmul

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
)

func randomInt(r *rand.Rand, words int) *big.Int {
	z := make([]big.Word, words)
	for i := range z {
		z[i] = big.Word(r.Uint())
	}
	return new(big.Int).SetBits(z)
}

func repeated(word uint64, count int) *big.Int {
	z := make([]big.Word, count)
	for i := range z {
		z[i] = big.Word(word)
	}
	return new(big.Int).SetBits(z)
}

// checkTransform bypasses Mul, whose fallback would hide a broken transform.
func checkTransform(t *testing.T, m *Multiplier, x, y *big.Int) {
	t.Helper()
	words, roundOff := m.transformProduct(x.Bits(), y.Bits())
	if roundOff > maxRoundOff/64 {
		t.Errorf("%d by %d words: round-off %g", len(x.Bits()), len(y.Bits()), roundOff)
	}
	if new(big.Int).SetBits(words).Cmp(new(big.Int).Mul(x, y)) != 0 {
		t.Errorf("%d by %d words: wrong product", len(x.Bits()), len(y.Bits()))
	}
}

func TestEveryLengthMultipliesRight(t *testing.T) {
	r, m := rand.New(rand.NewPCG(1, 2)), new(Multiplier)
	for n := 8; n <= 4*grain; n = transformLength(n + 1) {
		words := 2*n/digitsPerWord - 1 // the most that fit
		short := 1 + r.IntN(min(words/2, 3000))
		checkTransform(t, m, randomInt(r, words-short), randomInt(r, short))
		checkTransform(t, m, repeated(1<<64-1, words-short), repeated(1<<64-1, short))
	}
}

func TestMulKeepsSigns(t *testing.T) {
	r, m := rand.New(rand.NewPCG(3, 4)), new(Multiplier)
	x, y := randomInt(r, 3*minWords), randomInt(r, minWords)
	operands := []*big.Int{x, y, new(big.Int).Neg(x), new(big.Int).Neg(y), new(big.Int), big.NewInt(-7)}
	for i, a := range operands {
		for j, b := range operands {
			if m.Mul(a, b).Cmp(new(big.Int).Mul(a, b)) != 0 {
				t.Errorf("operands %d and %d: wrong product", i, j)
			}
		}
	}
}

func TestOperandsThatDefeatTheTransform(t *testing.T) {
	const words, pattern = 1 << 18, 0x7fff_7fff_7fff_7fff
	m, x := new(Multiplier), repeated(pattern, words)
	if _, roundOff := m.transformProduct(x.Bits(), x.Bits()); roundOff <= maxRoundOff {
		t.Fatalf("a round-off of %g does not reach the fallback", roundOff)
	}
	// x = pattern·(Bʷ-1)/(B-1) for B = 2⁶⁴, so x²·(B-1) = x·pattern·(Bʷ-1).
	got := new(big.Int).Mul(m.Mul(x, x), repeated(1<<64-1, 1))
	once := new(big.Int).Mul(x, repeated(pattern, 1))
	want := new(big.Int).Lsh(once, 64*words)
	if got.Cmp(want.Sub(want, once)) != 0 {
		t.Error("wrong product")
	}
}

func BenchmarkMul(b *testing.B) {
	for _, words := range []int{100, 1000, 10_000, 100_000, 1_000_000} {
		r, m := rand.New(rand.NewPCG(5, 6)), new(Multiplier)
		x, y := randomInt(r, words), randomInt(r, words)
		b.Run(fmt.Sprintf("words=%d", words), func(b *testing.B) {
			for b.Loop() {
				m.Mul(x, y)
			}
		})
	}
}
