package sudosat

import (
	"context"

	"github.com/sudosat/sudosat/internal/pi/pidigits"
	"github.com/sudosat/sudosat/problem/strip"
)

// MaxPiDecimals is the most decimals of π that can be computed.
const MaxPiDecimals = pidigits.MaxDecimals

// ComputePi returns the first n decimals of π in ASCII, without the "3.", cut
// and never rounded. An independent formula confirms them. Progress, unless it
// is nil, is called with each new percentage of the work done.
func ComputePi(ctx context.Context, n int, progress func(percent int)) ([]byte, error) {
	return pidigits.Compute(ctx, n, progress)
}

// RecomputedPi returns the strip of π's first MaxPiDecimals decimals. Unlike
// strip.Pi it uses no stored data: it computes the digits as they are needed.
// Computed, unless it is nil, is called with each new number of decimals.
func RecomputedPi(computed func(decimals int)) strip.Source {
	return &pidigits.Source{Computed: computed}
}
