//go:build !purego

package fftmul

import (
	"math/big"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C asmgen . -out ../kernels_amd64.s

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func forward4(x []complex128, stride, columns int, twiddles []twiddle) {
	if useAVX2 {
		forward4AVX2(x, stride, columns, twiddles)
	} else {
		forward4Go(x, stride, columns, twiddles)
	}
}

func inverse4(x []complex128, stride, columns int, twiddles []twiddle) {
	if useAVX2 {
		inverse4AVX2(x, stride, columns, twiddles)
	} else {
		inverse4Go(x, stride, columns, twiddles)
	}
}

var mixAVX2 = [...]func(x []complex128, stride, columns int, matrix []complex128){
	2: mix2AVX2, 3: mix3AVX2, 5: mix5AVX2, 7: mix7AVX2,
}

func mix(x []complex128, stride, columns, radix int, matrix []complex128) {
	if useAVX2 {
		mixAVX2[radix](x, stride, columns, matrix)
	} else {
		mixGo(x, stride, columns, radix, matrix)
	}
}

func mulPairs(a, b []complex128, twiddles []twiddle) {
	if useAVX2 {
		mulPairsAVX2(a, b, twiddles)
	} else {
		mulPairsGo(a, b, twiddles)
	}
}

func rotate(dst, src []twiddle, turn *twiddle) {
	if useAVX2 {
		rotateAVX2(dst, src, turn)
	} else {
		rotateGo(dst, src, turn)
	}
}

func spread(a []complex128, low, high []big.Word) {
	if useAVX2 {
		spreadAVX2(a, low, high)
	} else {
		spreadGo(a, low, high)
	}
}

func gather(sums []wordSums, a []complex128, scale float64) (roundOff float64) {
	if useAVX2 {
		return gatherAVX2(sums, a, scale)
	}
	return gatherGo(sums, a, scale)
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
