package fftmul

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/sudosat/sudosat/internal/pi/fork"
)

const (
	digitBits     = 16
	digitsPerWord = 64 / digitBits
	// maxRoundOff is far from the 0.5 at which a digit goes wrong, and far from
	// the 0.015 that random operands of a billion bits reach.
	maxRoundOff = 0.125
	// tileWords is the number of words converted at a time, within the L1 cache.
	tileWords = 64
	// grainWords is the least number of words worth handing to another core.
	grainWords = grain / digitsPerWord
)

// pack writes the digits of x to the real parts of a, and then to the
// imaginary parts.
func pack(a []complex128, x []big.Word) {
	half := len(a) / digitsPerWord
	fork.Range(0, half, grainWords, func(from, to int) {
		var low, high [tileWords + 1]big.Word
		for ; from < to; from += tileWords {
			n := min(tileWords, to-from)
			spread(a[from*digitsPerWord:][:n*digitsPerWord],
				section(x, from-1, low[:n+1]), section(x, half+from-1, high[:n+1]))
		}
	})
}

// section returns len(padded) words of x from the given index on, with zeros
// for those outside x. It uses padded only if there are any.
func section(x []big.Word, from int, padded []big.Word) []big.Word {
	if from >= 0 && from+len(padded) <= len(x) {
		return x[from:][:len(padded)]
	}
	clear(padded)
	if from < len(x) {
		copy(padded[max(0, -from):], x[max(0, from):])
	}
	return padded
}

// unpack is the inverse of pack for the result of convolve. It also returns
// the largest distance that it rounded.
func unpack(a []complex128) (z []big.Word, roundOff float64) {
	half := len(a) / digitsPerWord
	scale := float64(pairLength) / float64(len(a))
	z = make([]big.Word, 2*half)
	pieces := (half + grainWords - 1) / grainWords
	carries, roundOffs := make([][2]int64, pieces), make([]float64, pieces)
	fork.Range(0, half, grainWords, func(from, to int) {
		piece := from / grainWords
		carries[piece], roundOffs[piece] = unpackPiece(z[from:to], z[half+from:half+to], a[from*digitsPerWord:], scale)
	})
	var carry int64
	for part, words := range [][]big.Word{z[:half], z[half:]} {
		for piece := range pieces {
			carry = addCarry(words[piece*grainWords:min(half, (piece+1)*grainWords)], carry) + carries[piece][part]
		}
	}
	return z, slices.Max(roundOffs)
}

// unpackPiece fills low from the real parts of a and high from the imaginary
// parts, and returns what each carries out.
func unpackPiece(low, high []big.Word, a []complex128, scale float64) (carries [2]int64, roundOff float64) {
	var sums [tileWords]wordSums
	for from := 0; from < len(low); from += tileWords {
		tile := sums[:min(tileWords, len(low)-from)]
		roundOff = max(roundOff, gather(tile, a[from*digitsPerWord:], scale))
		carries[0] = chain(low[from:], tile, 0, carries[0])
		carries[1] = chain(high[from:], tile, 1, carries[1])
	}
	return carries, roundOff
}

// wordSums holds two 128-bit numbers: the values of four consecutive real
// parts as digits, and of the four imaginary parts.
type wordSums struct {
	low  [2]uint64
	high [2]int64
}

// chain adds up one part of sums, each a word further up than the last.
func chain(z []big.Word, sums []wordSums, part int, carry int64) int64 {
	z = z[:len(sums)]
	for i := range sums {
		word, overflow := bits.Add64(sums[i].low[part&1], uint64(carry), 0)
		z[i] = big.Word(word)
		carry = sums[i].high[part&1] + carry>>63 + int64(overflow)
	}
	return carry
}

// addCarry adds a signed carry to z, and returns the carry out of it.
func addCarry(z []big.Word, carry int64) int64 {
	for i := 0; i < len(z) && carry != 0; i++ {
		word, overflow := bits.Add64(uint64(z[i]), uint64(carry), 0)
		z[i] = big.Word(word)
		carry = carry>>63 + int64(overflow)
	}
	return carry
}
