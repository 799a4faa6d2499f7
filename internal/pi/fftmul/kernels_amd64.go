//go:build !purego

package fftmul

import (
	"math/big"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C asmgen . -out ../kernels_amd64.s

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

var mixAVX2 = [...]func(x []complex128, stride, columns int, matrix []complex128){
	2: mix2AVX2, 3: mix3AVX2, 5: mix5AVX2, 7: mix7AVX2,
}

//go:noescape
func forward4AVX2(x []complex128, stride, columns int, twiddles []twiddle)

//go:noescape
func inverse4AVX2(x []complex128, stride, columns int, twiddles []twiddle)

//go:noescape
func mix2AVX2(x []complex128, stride, columns int, matrix []complex128)

//go:noescape
func mix3AVX2(x []complex128, stride, columns int, matrix []complex128)

//go:noescape
func mix5AVX2(x []complex128, stride, columns int, matrix []complex128)

//go:noescape
func mix7AVX2(x []complex128, stride, columns int, matrix []complex128)

//go:noescape
func mulPairsAVX2(a, b []complex128, twiddles []twiddle)

//go:noescape
func rotateAVX2(dst, src []twiddle, turn *twiddle)

//go:noescape
func spreadAVX2(a []complex128, low, high []big.Word)

//go:noescape
func gatherAVX2(sums []wordSums, a []complex128, scale float64) (roundOff float64)
