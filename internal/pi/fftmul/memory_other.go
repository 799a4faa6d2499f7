//go:build !unix

package fftmul

func allocate(n int) scratch { return allocateOnHeap(n) }
