package band_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
)

// There are 9!/(3!)³ ways to fill a box's columns, 56 for the box below it and one
// for the last, in 6 orders. So that many different cubes, all sound, are all of them.
func TestCubesAreEveryWayToFillThreeColumns(t *testing.T) {
	seen := map[[3]string]bool{}
	for _, cube := range band.AllCubes() {
		names := [3]string{cube[0].String(), cube[1].String(), cube[2].String()}
		for column := 0; column < 12; column += 4 {
			if !isOneToNine(names[0][column:][:3], names[1][column:][:3], names[2][column:][:3]) {
				t.Fatalf("cube %v repeats a digit in a column", names)
			}
		}
		for _, name := range names {
			if !isOneToNine(strings.Split(name, "/")...) {
				t.Fatalf("cube %v repeats a digit in a box", names)
			}
		}
		slices.Sort(names[:])
		seen[names] = true
	}
	if want := 1680 * 56 / 6; len(seen) != want || len(band.AllCubes()) != want {
		t.Errorf("%d cubes, %d of them different; want %d", len(band.AllCubes()), len(seen), want)
	}
}

func isOneToNine(parts ...string) bool { return sortedDigits(parts...) == "123456789" }

func sortedDigits(parts ...string) string {
	digits := []byte(strings.Join(parts, ""))
	slices.Sort(digits)
	return string(digits)
}

// bandsOf tries every three rows, and gives the left box of those that are a band.
func bandsOf(windows []strip.Window) map[[3]string]string {
	var rows []string
	for _, w := range windows {
		rows = append(rows, w.Row.String())
	}
	slices.Sort(rows)
	rows = slices.Compact(rows)
	bands := map[[3]string]string{}
	for i, a := range rows {
		for j, b := range rows[:i] {
			for _, c := range rows[:j] {
				if isOneToNine(a[:3], b[:3], c[:3]) && isOneToNine(a[6:], b[6:], c[6:]) {
					column := func(k int) string { return sortedDigits(a[k:k+1], b[k:k+1], c[k:k+1]) }
					bands[[3]string{c, b, a}] = column(0) + "/" + column(1) + "/" + column(2)
				}
			}
		}
	}
	return bands
}

func TestGroupsHoldEachBandWithinABoundOnce(t *testing.T) {
	for seed := range uint64(30) {
		windows := striptest.Small(seed)
		if seed < 3 {
			windows = striptest.Crowded(seed, 120)
		}
		table, err := band.List(t.Context(), windows, striptest.Unlimited)
		if err != nil || table.Windows != len(windows) {
			t.Fatalf("seed %d: %v", seed, err)
		}
		prefix := windows[:len(windows)*3/4]
		want := bandsOf(prefix)
		for left := range band.Split(band.Splits) {
			for _, b := range table.Group(left, prefix[len(prefix)-1].Offset) {
				digits := table.Digits(b)
				rows := [3]string{digits[0].String(), digits[1].String(), digits[2].String()}
				if slices.Sort(rows[:]); want[rows] != left.String() {
					t.Fatalf("seed %d: %v is in group %v, not %q", seed, rows, left, want[rows])
				}
				delete(want, rows)
			}
		}
		if len(want) > 0 {
			t.Errorf("seed %d: missing %v", seed, want)
		}
	}
}

// frugal records how far a strip has been asked.
type frugal struct {
	strip.Source
	asked strip.Offset
}

func (f *frugal) Windows(ctx context.Context, bound strip.Offset) ([]strip.Window, bool, error) {
	f.asked = max(f.asked, bound)
	return f.Source.Windows(ctx, bound)
}

func TestLadderHoldsEveryWindowUpToEachRungAndStopsAtTheLimit(t *testing.T) {
	source := &frugal{Source: strip.Pi()}
	ladder := band.NewLadder(source, striptest.Unlimited)
	for last := strip.Offset(0); ; {
		bound, err := ladder.Climb(t.Context())
		if errors.Is(err, band.ErrTooMany) {
			break
		}
		windows, _, _ := strip.Pi().Windows(t.Context(), bound)
		if err != nil || bound <= last || ladder.Windows != len(windows) || ladder.Done() {
			t.Fatalf("rung %d after %d holds %d of %d windows: %v", bound, last, ladder.Windows, len(windows), err)
		}
		if last = bound; ladder.Bands > 1000 && source.asked > 2*bound {
			t.Errorf("rung %d asked for %d digits", bound, source.asked)
		}
	}
	if ladder.Bands > band.Limit || ladder.Bands < band.Limit*99/100 {
		t.Errorf("stopped at %d bands", ladder.Bands)
	}
}
