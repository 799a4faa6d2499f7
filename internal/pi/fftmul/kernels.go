package fftmul

import (
	"math"
	"math/big"
	"math/cmplx"
)

// These are the inner loops in plain Go. Each hands over to its AVX2 twin if it
// can. Those are written by asmgen, and need every number of columns to be even.

func timesI(z complex128) complex128 { return complex(-imag(z), real(z)) }

// forward4 reduces blocks of four rows, a block for each twiddle, modulo
// xˢ - u, xˢ - iu, xˢ + u and xˢ + iu, where s is the stride of the rows.
func forward4(x []complex128, stride, columns int, twiddles []twiddle) {
	if useAVX2 {
		forward4AVX2(x, stride, columns, twiddles)
		return
	}
	for block, u := range twiddles {
		r0, r1, r2, r3 := fourRows(x[4*stride*block:], stride, columns)
		for i, a := range r0 {
			b, c, d := r1[i]*u[0], r2[i]*u[1], r3[i]*u[2]
			r0[i], r2[i] = (a+c)+(b+d), (a+c)-(b+d)
			r1[i], r3[i] = (a-c)+timesI(b-d), (a-c)-timesI(b-d)
		}
	}
}

// inverse4 undoes forward4, but for a factor of 4.
func inverse4(x []complex128, stride, columns int, twiddles []twiddle) {
	if useAVX2 {
		inverse4AVX2(x, stride, columns, twiddles)
		return
	}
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

// mix multiplies each column of radix rows by the matrix.
func mix(x []complex128, stride, columns, radix int, matrix []complex128) {
	if useAVX2 {
		mixAVX2[radix](x, stride, columns, matrix)
		return
	}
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

// mulPairs multiplies the linear polynomials that forward4 leaves at a
// stride of 2.
func mulPairs(a, b []complex128, twiddles []twiddle) {
	if useAVX2 {
		mulPairsAVX2(a, b, twiddles)
		return
	}
	for block, u := range twiddles {
		root := u[0]
		for i := 8 * block; i < 8*block+8; i += 2 {
			a[i], a[i+1] = a[i]*b[i]+a[i+1]*b[i+1]*root, a[i]*b[i+1]+a[i+1]*b[i]
			root = timesI(root)
		}
	}
}

// rotate fills dst with the twiddles of src, each times turn.
func rotate(dst, src []twiddle, turn *twiddle) {
	if useAVX2 {
		rotateAVX2(dst, src, turn)
		return
	}
	for i := range dst {
		dst[i] = twiddle{src[i][0] * turn[0], src[i][1] * turn[1], src[i][2] * turn[2]}
	}
}

// spread writes the digits of low[1:] to the real parts of a and those of
// high[1:] to the imaginary parts. A digit is its 16 bits read as signed, plus
// the bit below them: that is what the words at index 0 are for.
func spread(a []complex128, low, high []big.Word) {
	if useAVX2 {
		spreadAVX2(a, low, high)
		return
	}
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

// gather scales and rounds four coefficients for each of sums, and returns
// the largest distance that it rounded.
func gather(sums []wordSums, a []complex128, scale float64) (roundOff float64) {
	if useAVX2 {
		return gatherAVX2(sums, a, scale)
	}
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
