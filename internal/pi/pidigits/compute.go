// Package pidigits computes the decimals of π by the Chudnovsky series, and
// checks them by Bellard's formula and by remainders before it hands them out.
package pidigits

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"sync"

	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/pi/fftmul"
	"github.com/sudosat/sudosat/internal/pi/fork"
)

// MaxDecimals is the most decimals that Compute takes on.
const MaxDecimals = 500_000_000

// ErrCheckFailed marks digits that an independent check found to be wrong.
var ErrCheckFailed = confirm.Wrongf("the computed digits of π failed their check")

// Past the bits that the decimals need come three words: one that settles the
// last decimal, one for Bellard's formula to confirm, and one that rounding
// errors may spoil.
const wordBits = 64

// Compute returns the first n decimals of π in ASCII, cut and not rounded. It
// calls progress, unless that is nil, with each new percentage of the work done.
func Compute(ctx context.Context, n int, progress func(percent int)) ([]byte, error) {
	if n < 0 || n > MaxDecimals {
		return nil, fmt.Errorf("the number of decimals must be from 0 to %d, not %d", MaxDecimals, n)
	}
	var multiplier fftmul.Multiplier
	defer multiplier.Release()
	c := &computation{ctx: ctx, product: multiplier.Mul, meter: meter{report: progress}}
	return c.decimals(n)
}

// computation is what the steps share. Once its context has ended they return
// nonsense quickly, and decimals discards it.
type computation struct {
	ctx     context.Context
	product func(x, y *big.Int) *big.Int
	meter   meter
}

func (c *computation) stopped() bool { return c.ctx.Err() != nil }

func (c *computation) decimals(n int) ([]byte, error) {
	settled := bitsFor(n) + wordBits
	pi, err := c.pi(settled + 2*wordBits)
	if err != nil {
		return nil, c.explain(err)
	}
	decimals := make([]byte, n)
	part := fraction{pi.mantissa, -pi.exponent}.cut(settled + wordBits)
	var bellardErr, decimalsErr error
	fork.Both(func() { bellardErr = c.checkLastWord(part) }, func() {
		c.toDecimal(decimals, part)
		decimalsErr = c.checkDecimals(decimals, part)
	})
	if err := c.explain(errors.Join(bellardErr, decimalsErr)); err != nil {
		return nil, err
	}
	return decimals, nil
}

// explain turns the complaint of a check, if there is one, into Compute's error.
func (c *computation) explain(complaint error) error {
	if complaint == nil || c.stopped() {
		return c.ctx.Err()
	}
	return fmt.Errorf("%w: %w", ErrCheckFailed, complaint)
}

// pi returns 426880·√10005 / Σ, where Σ is the Chudnovsky series.
func (c *computation) pi(precision int) (float, error) {
	numerator, denominator := c.series(precision)
	var inverse, root float
	fork.Both(func() {
		inverse = c.divide(denominator, numerator, precision)
		c.meter.add(divisionShare)
	}, func() {
		root = c.inverseRoot(10005, precision).times(426880 * 10005)
		c.meter.add(rootShare)
	})
	// An earlier fault spreads to the last bits, but one made here would not.
	mantissa, err := c.checkedProduct(inverse.mantissa, root.mantissa)
	return float{mantissa, inverse.exponent + root.exponent}, err
}

// bitsFor returns a number of bits that holds as much as n decimals.
func bitsFor(n int) int { return int(float64(n)*math.Log2(10)) + 1 }

// The steps' shares of the work, in percent.
const (
	seriesShare   = 56
	divisionShare = 7
	rootShare     = 3
	bellardShare  = 15
	decimalShare  = 15
	checkShare    = 4
)

// meter adds up the work that any goroutine has done.
type meter struct {
	report func(percent int)

	mu   sync.Mutex
	done float64
}

func (m *meter) add(share float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := int(m.done + 0.5)
	m.done += share
	if now := int(m.done + 0.5); now > before && m.report != nil {
		m.report(now)
	}
}
