package sudosat

import (
	"context"
	"errors"
	"fmt"

	"github.com/sudosat/sudosat/internal/pi/pidigits"
	"github.com/sudosat/sudosat/problem/strip"
)

// MaxPiDecimals is the most decimals of π that can be computed.
const MaxPiDecimals = pidigits.MaxDecimals

// ComputePi returns the first n decimals of π in ASCII, without the "3.", cut
// and never rounded. An independent formula confirms them. Progress, unless it
// is nil, is called with each new percentage of the work done.
func ComputePi(ctx context.Context, n int, progress func(percent int)) ([]byte, error) {
	decimals, err := pidigits.Compute(ctx, n, progress)
	return decimals, failedCheckAsContradiction(err)
}

// RecomputedPi returns the strip of π's first MaxPiDecimals decimals. Unlike
// strip.Pi it uses no stored data: it computes the digits as they are needed.
// Computed, unless it is nil, is called with each new number of decimals.
func RecomputedPi(computed func(decimals int)) strip.Source {
	return recomputedPi{&pidigits.Source{Computed: computed}}
}

type recomputedPi struct{ source strip.Source }

func (r recomputedPi) Windows(ctx context.Context, bound strip.Offset) ([]strip.Window, bool, error) {
	windows, complete, err := r.source.Windows(ctx, bound)
	return windows, complete, failedCheckAsContradiction(err)
}

func failedCheckAsContradiction(err error) error {
	if errors.Is(err, pidigits.ErrCheckFailed) {
		return fmt.Errorf("%w: %w", ErrContradiction, err)
	}
	return err
}
