//go:build !amd64 || purego

package fftmul

import "math/big"

const useAVX2 = false

// The twins are never called here.
var (
	forward4AVX2, inverse4AVX2 func(x []complex128, stride, columns int, twiddles []twiddle)
	mixAVX2                    []func(x []complex128, stride, columns int, matrix []complex128)
	mulPairsAVX2               func(a, b []complex128, twiddles []twiddle)
	rotateAVX2                 func(dst, src []twiddle, turn *twiddle)
	spreadAVX2                 func(a []complex128, low, high []big.Word)
	gatherAVX2                 func(sums []wordSums, a []complex128, scale float64) (roundOff float64)
)
