package pidigits

import (
	"bytes"
	"context"
	"io"
	"strings"
	"sync"

	"github.com/sudosat/sudosat/problem/strip"
)

// Source is the strip of π's first MaxDecimals decimals, computed as they are
// asked for. The zero value is ready for use, by any number of goroutines.
type Source struct {
	// Computed, unless it is nil, hears of each new number of decimals.
	Computed func(decimals int)

	mu       sync.Mutex
	decimals int
	windows  strip.List
}

// Windows implements strip.Source.
func (s *Source) Windows(ctx context.Context, bound strip.Offset) ([]strip.Window, bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if needed := int(min(bound, MaxDecimals-strip.Width+1) + strip.Width - 1); needed > s.decimals {
		// The series cannot be resumed. Doubling keeps the runs that are thrown
		// away as cheap, all together, as the last one.
		if err := s.compute(ctx, min(max(needed, 2*s.decimals), MaxDecimals)); err != nil {
			return nil, false, err
		}
	}
	windows, all, err := s.windows.Windows(ctx, bound)
	return windows, all && s.decimals == MaxDecimals, err
}

func (s *Source) compute(ctx context.Context, n int) error {
	decimals, err := Compute(ctx, n, nil)
	if err != nil {
		return err
	}
	digits, err := strip.NewDigitReader(io.MultiReader(strings.NewReader("3."), bytes.NewReader(decimals)))
	if err != nil {
		return err
	}
	windows, _, err := digits.Windows(ctx, strip.Offset(n))
	if err != nil {
		return err
	}
	s.decimals, s.windows = n, windows
	if s.Computed != nil {
		s.Computed(n)
	}
	return nil
}
