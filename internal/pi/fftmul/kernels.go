package fftmul

import (
	"math"
	"math/big"
	"math/cmplx"
)

// These are the inner loops in plain Go. Each has an AVX2 twin, written by
// asmgen, for which every number of columns must be even.

func timesI(z complex128) complex128 { return complex(-imag(z), real(z)) }

// forward4Go reduces blocks of four rows, a block for each twiddle, modulo
// xˢ - u, xˢ - iu, xˢ + u and xˢ + iu, where s is the stride of the rows.
func forward4Go(x []complex128, stride, columns int, twiddles []twiddle) {
	for block, u := range twiddles {
		r0, r1, r2, r3 := fourRows(x[4*stride*block:], stride, columns)
		for i, a := range r0 {
			b, c, d := r1[i]*u[0], r2[i]*u[1], r3[i]*u[2]
			r0[i], r2[i] = (a+c)+(b+d), (a+c)-(b+d)
			r1[i], r3[i] = (a-c)+timesI(b-d), (a-c)-timesI(b-d)
		}
	}
}

// inverse4Go undoes forward4Go, but for a factor of 4.
func inverse4Go(x []complex128, stride, columns int, twiddles []twiddle) {
	for block, u := range twiddles {
		r0, r1, r2, r3 := fourRows(x[4*stride*block:], stride, columns)
		u1, u2, u3 := cmplx.Conj(u[0]), cmplx.Conj(u[1]), cmplx.Conj(u[2])
		for i, a := range r0 {
			b, c, d := r1[i], r2[i], r3[i]
			r0[i], r2[i] = (a+c)+(b+d), ((a+c)-(b+d))*u2
			r1[i], r3[i] = ((a-c)-timesI(b-d))*u1, ((a-c)+timesI(b-d))*u3
		}
	}
}

func fourRows(x []complex128, stride, columns int) (r0, r1, r2, r3 []complex128) {
	return x[:columns], x[stride:][:columns], x[2*stride:][:columns], x[3*stride:][:columns]
}

// mixGo multiplies each column of radix rows by the matrix.
func mixGo(x []complex128, stride, columns, radix int, matrix []complex128) {
	var storage [7]complex128
	column := storage[:radix]
	for i := range columns {
		for j := range column {
			column[j] = x[j*stride+i]
		}
		for k := range column {
			var sum complex128
			for j, entry := range matrix[k*radix:][:radix] {
				sum += entry * column[j]
			}
			x[k*stride+i] = sum
		}
	}
}

// mulPairsGo multiplies the linear polynomials that forward4Go leaves at a
// stride of 2.
func mulPairsGo(a, b []complex128, twiddles []twiddle) {
	for block, u := range twiddles {
		root := u[0]
		for i := 8 * block; i < 8*block+8; i += 2 {
			a[i], a[i+1] = a[i]*b[i]+a[i+1]*b[i+1]*root, a[i]*b[i+1]+a[i+1]*b[i]
			root = timesI(root)
		}
	}
}

// rotateGo fills dst with the twiddles of src, each times turn.
func rotateGo(dst, src []twiddle, turn *twiddle) {
	for i := range dst {
		dst[i] = twiddle{src[i][0] * turn[0], src[i][1] * turn[1], src[i][2] * turn[2]}
	}
}

// spreadGo writes the digits of low[1:] to the real parts of a and those of
// high[1:] to the imaginary parts. A digit is its 16 bits read as signed, plus
// the bit below them: that is what the words at index 0 are for.
func spreadGo(a []complex128, low, high []big.Word) {
	for i := range len(a) / digitsPerWord {
		re, im := uint64(low[i+1]), uint64(high[i+1])
		reCarry, imCarry := uint64(low[i])>>63, uint64(high[i])>>63
		for k := range digitsPerWord {
			a[i*digitsPerWord+k] = complex(float64(int64(int16(re))+int64(reCarry)), float64(int64(int16(im))+int64(imCarry)))
			reCarry, imCarry = re>>(digitBits-1)&1, im>>(digitBits-1)&1
			re, im = re>>digitBits, im>>digitBits
		}
	}
}

// gatherGo scales and rounds four coefficients for each of sums, and returns
// the largest distance that it rounded.
func gatherGo(sums []wordSums, a []complex128, scale float64) (roundOff float64) {
	for i := range sums {
		var s wordSums
		for k, z := range a[i*digitsPerWord:][:digitsPerWord] {
			for part, value := range [2]float64{real(z) * scale, imag(z) * scale} {
				rounded := math.RoundToEven(value)
				if off := math.Abs(value - rounded); off > roundOff {
					roundOff = off
				}
				s.low[part] += uint64(int64(rounded)) << (k * digitBits)
				s.high[part] = (s.high[part] + int64(rounded)) >> digitBits
			}
		}
		sums[i] = s
	}
	return roundOff
}
