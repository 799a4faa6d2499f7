//go:build !purego

package fftmul

import (
	"os"
	"regexp"
	"testing"
)

func TestPortableKernelsMultiplyRight(t *testing.T) {
	defer func(was bool) { useAVX2 = was }(useAVX2)
	useAVX2 = false
	TestEveryLengthMultipliesRight(t)
}

// The generator takes AVX-512 registers without a word when it runs short.
func TestAssemblyUsesOnlyAVX2Registers(t *testing.T) {
	assembly, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if register := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).Find(assembly); register != nil {
		t.Errorf("register %s needs AVX-512", register)
	}
}
