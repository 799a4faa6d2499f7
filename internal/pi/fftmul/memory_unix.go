//go:build unix

package fftmul

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const complexSize = int(unsafe.Sizeof(complex128(0)))

// allocate takes scratch memory from outside the Go heap. Inside, it would let
// as much garbage again pile up before a collection.
func allocate(n int) scratch {
	memory, err := unix.Mmap(-1, 0, n*complexSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return allocateOnHeap(n)
	}
	return scratch{
		numbers: unsafe.Slice((*complex128)(unsafe.Pointer(&memory[0])), n),
		free:    func() { _ = unix.Munmap(memory) }, // fails only for memory that is not mapped
	}
}
