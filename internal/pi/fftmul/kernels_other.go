//go:build !amd64 || purego

package fftmul

import "math/big"

func forward4(x []complex128, stride, columns int, twiddles []twiddle) {
	forward4Go(x, stride, columns, twiddles)
}

func inverse4(x []complex128, stride, columns int, twiddles []twiddle) {
	inverse4Go(x, stride, columns, twiddles)
}

func mix(x []complex128, stride, columns, radix int, matrix []complex128) {
	mixGo(x, stride, columns, radix, matrix)
}

func mulPairs(a, b []complex128, twiddles []twiddle) { mulPairsGo(a, b, twiddles) }

func rotate(dst, src []twiddle, turn *twiddle) { rotateGo(dst, src, turn) }

func spread(a []complex128, low, high []big.Word) { spreadGo(a, low, high) }

func gather(sums []wordSums, a []complex128, scale float64) (roundOff float64) {
	return gatherGo(sums, a, scale)
}
