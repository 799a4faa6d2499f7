package pidigits

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/sudosat/sudosat/internal/pi/fftmul"
	"github.com/sudosat/sudosat/problem/strip"
)

func compute(t testing.TB, n int) []byte {
	t.Helper()
	decimals, err := Compute(t.Context(), n, nil)
	if err != nil {
		t.Fatalf("%d decimals: %v", n, err)
	}
	return decimals
}

func TestEveryLengthIsAPrefixOfTheKnownDigits(t *testing.T) {
	const digest = "7806ee47461b49ef1f578e14461b2c83c09c6d7a9a914275da1d71e9cbbf7069"
	million := compute(t, 1_000_000)
	if got := fmt.Sprintf("%x", sha256.Sum256(million)); got != digest {
		t.Fatalf("a million decimals have the digest %s", got)
	}
	// Runs of nines tempt to round up, and runs of zeros to fall short.
	var lengths []int
	for _, run := range []string{"999999", "00000"} {
		start := bytes.Index(million, []byte(run))
		for n := start - 2; n <= start+8; n++ {
			lengths = append(lengths, n)
		}
	}
	for n := 0; n < 100_000; n += 1 + n/300*(n/40) {
		lengths = append(lengths, n)
	}
	for _, n := range lengths {
		if !bytes.Equal(compute(t, n), million[:n]) {
			t.Errorf("%d decimals are wrong", n)
		}
	}
}

func TestLimitsAreRefused(t *testing.T) {
	for _, n := range []int{-1, MaxDecimals + 1} {
		if _, err := Compute(t.Context(), n, nil); err == nil {
			t.Errorf("%d decimals were not refused", n)
		}
	}
}

func TestProgressRisesToAHundred(t *testing.T) {
	var seen []int
	if _, err := Compute(t.Context(), 200_000, func(percent int) { seen = append(seen, percent) }); err != nil {
		t.Fatal(err)
	}
	if len(seen) < 10 || !slices.IsSorted(seen) || seen[len(seen)-1] != 100 {
		t.Errorf("progress went %v", seen)
	}
}

// atEachProduct runs a computation for each of its products, with tamper
// called on that one.
func atEachProduct(t *testing.T, n int, tamper func(z *big.Int, cancel func()), check func([]byte, error)) {
	for victim := int64(1); ; victim++ {
		ctx, cancel := context.WithCancel(t.Context())
		var count atomic.Int64
		c := &computation{ctx: ctx, product: func(x, y *big.Int) *big.Int {
			z := new(big.Int).Mul(x, y)
			if count.Add(1) == victim {
				tamper(z, cancel)
			}
			return z
		}}
		decimals, err := c.decimals(n)
		cancel()
		if count.Load() < victim {
			return
		}
		check(decimals, err)
	}
}

func TestNoFaultyProductGivesWrongDigits(t *testing.T) {
	const n = 6000
	want, caught := compute(t, n), 0
	for _, place := range []float64{0.3, 0.6, 0.95} {
		flip := func(z *big.Int, _ func()) { z.Xor(z, powerOfTwo(int(place*float64(z.BitLen())))) }
		atEachProduct(t, n, flip, func(got []byte, err error) {
			if errors.Is(err, ErrCheckFailed) {
				caught++
			} else if !bytes.Equal(got, want) {
				t.Errorf("a fault at %g of a product passed, with the error %v", place, err)
			}
		})
	}
	if caught < 100 {
		t.Errorf("only %d faults were caught", caught)
	}
}

func TestCancellingIsNoFailedCheck(t *testing.T) {
	atEachProduct(t, 6000, func(_ *big.Int, cancel func()) { cancel() }, func(got []byte, err error) {
		if got != nil || !errors.Is(err, context.Canceled) || errors.Is(err, ErrCheckFailed) {
			t.Errorf("got %d decimals and the error %v", len(got), err)
		}
	})
}

func TestCheckDecimals(t *testing.T) {
	c := &computation{ctx: t.Context(), product: new(fftmul.Multiplier).Mul}
	third := fraction{new(big.Int).Quo(powerOfTwo(200), big.NewInt(3)), 200}
	almostHalf := fraction{new(big.Int).Sub(powerOfTwo(199), big.NewInt(1)), 200}
	for _, test := range []struct {
		decimals string
		f        fraction
		right    bool
	}{
		{"33333333333333333333", third, true},
		{"33333333333333333334", third, false},
		{"23333333333333333333", third, false},
		{"499", almostHalf, false},
	} {
		if err := c.checkDecimals([]byte(test.decimals), test.f); (err == nil) != test.right {
			t.Errorf("%s: %v", test.decimals, err)
		}
	}
}

func TestSeriesTermsAtTheLimit(t *testing.T) {
	k := int(float64(bitsFor(MaxDecimals)+4*wordBits)/bitsPerTerm) + 3
	q := sumBlock(k, k+1).q
	want := new(big.Int).Exp(big.NewInt(640320*int64(k)), big.NewInt(3), nil)
	if got := q.times(24).minus(float{want, 0}); got.mantissa.Sign() != 0 {
		t.Errorf("q(%d) is off by %v", k, got)
	}
}

func TestBellardTermsAtTheLimit(t *testing.T) {
	const exponent = 1234
	ratios := bellardRatios(uint64(bitsFor(MaxDecimals)+4*wordBits) / 10)
	for i, got := range scaledQuotients(&ratios, exponent) {
		if r := ratios[i]; r.denominator >= 1<<63 || got != r.scaledQuotient(exponent) {
			t.Errorf("%+v gives %x, want %x", r, got, r.scaledQuotient(exponent))
		}
	}
}

func TestSourceAgreesWithTheIndex(t *testing.T) {
	var runs []int
	source := &Source{Computed: func(decimals int) { runs = append(runs, decimals) }}
	for _, bound := range []strip.Offset{2185, 2186, 2187, 500_000, 3000} {
		got, complete, err := source.Windows(t.Context(), bound)
		if err != nil || complete {
			t.Fatalf("bound %d: complete %t, %v", bound, complete, err)
		}
		if want, _, _ := strip.Pi().Windows(t.Context(), bound); !slices.Equal(got, want) {
			t.Errorf("bound %d: %d windows, and the index has %d", bound, len(got), len(want))
		}
	}
	if want := []int{2193, 4386, 500_008}; !slices.Equal(runs, want) {
		t.Errorf("computed %v decimals, want %v", runs, want)
	}
}

func BenchmarkCompute(b *testing.B) {
	for _, n := range []int{1_000_000, 10_000_000} {
		b.Run(fmt.Sprintf("decimals=%d", n), func(b *testing.B) {
			for b.Loop() {
				compute(b, n)
			}
		})
	}
}
