package bands_test

import (
	"context"
	"errors"
	"maps"
	"math/bits"
	"slices"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/internal/bands"
)

// A trio that is left out is a cube that no certificate has to refute.
func TestTriosAreEveryWayToFillThreeColumns(t *testing.T) {
	seen := map[[3]bands.Split]bool{}
	for _, trio := range bands.Trios() {
		if seen[trio] || !slices.IsSorted(trio[:]) || trio[0]|trio[1]|trio[2] != 1<<27-1 {
			t.Fatalf("got %v", trio)
		}
		seen[trio] = true
		for _, s := range trio {
			const nine = 1<<9 - 1
			if (s|s>>9|s>>18)&nine != nine || bits.OnesCount32(uint32(s&nine)) != 3 || bits.OnesCount32(uint32(s>>18)) != 3 {
				t.Fatalf("%v is no split", s)
			}
		}
	}
	if len(seen) != 1680*56/6 {
		t.Errorf("got %d trios", len(seen))
	}
}

func TestABandNamesTheDigitsOfItsColumns(t *testing.T) {
	band := bands.Of([3]strip.Row{{4, 7, 8, 2, 3, 5, 6, 9, 1}, {6, 1, 2, 9, 8, 4, 7, 5, 3}, {9, 3, 5, 1, 6, 7, 8, 2, 4}})
	for i, want := range []string{"469/137/258", "129/368/457", "678/259/134"} {
		if got := band.Stacks[i].String(); got != want {
			t.Errorf("stack %d: got %s, want %s", i, got, want)
		}
	}
}

func fillBoxes(rows [3]strip.Row) bool {
	for left := 0; left < 9; left += 3 {
		box := slices.Concat(rows[0][left:left+3], rows[1][left:left+3], rows[2][left:left+3])
		if slices.Sort(box); len(slices.Compact(box)) != 9 {
			return false
		}
	}
	return true
}

func sorted(rows [3]strip.Row) [3]strip.Row {
	slices.SortFunc(rows[:], func(a, b strip.Row) int { return slices.Compare(a[:], b[:]) })
	return rows
}

func TestListHoldsEachBandOnce(t *testing.T) {
	for i, windows := range []strip.List{striptest.Periodic(30), striptest.Small(1), striptest.Small(2), striptest.Crowded(0, 80)} {
		list, want := bands.NewList(), map[[3]strip.Row]int{}
		var rows []strip.Row
		for _, w := range windows {
			if err := list.Add(w); err != nil {
				t.Fatal(err)
			}
			if slices.Contains(rows, w.Row) {
				continue
			}
			for j, a := range rows {
				for _, b := range rows[:j] {
					if band := [3]strip.Row{a, b, w.Row}; fillBoxes(band) {
						want[sorted(band)] = 1
					}
				}
			}
			rows = append(rows, w.Row)
		}
		got := map[[3]strip.Row]int{}
		for left, group := range list.Groups {
			for _, b := range group {
				if got[sorted(b.Rows)]++; b != bands.Of(b.Rows) || b.Stacks[0] != left {
					t.Errorf("strip %d: group %v holds %v", i, left, b)
				}
			}
		}
		if len(want) == 0 || list.Count != len(want) || !maps.Equal(got, want) {
			t.Errorf("strip %d: got %d bands, counted as %d; want %d, once each", i, len(got), list.Count, len(want))
		}
	}
}

// A certificate must name every place that is kept, so one more would reject
// those that have been written.
func TestListKeepsTheFirst17Places(t *testing.T) {
	list, row := bands.NewList(), strip.Row{1, 2, 3, 4, 5, 6, 7, 8, 9}
	var places []strip.Offset
	for offset := strip.Offset(1); len(places) < 20; offset += strip.Width {
		if err := list.Add(strip.Window{Row: row, Offset: offset}); err != nil {
			t.Fatal(err)
		}
		places = append(places, offset)
	}
	if got := list.Places[row]; !slices.Equal(got, places[:17]) {
		t.Errorf("got %v", got)
	}
}

func TestListTakesBandsUpToItsLimit(t *testing.T) {
	list := bands.NewList()
	list.Count = 1<<20 - 1
	for _, w := range striptest.Periodic(2)[:8] { // the 7th and the 8th each complete a band
		if err := list.Add(w); errors.Is(err, bands.ErrTooMany) != (w.Offset == 8) {
			t.Errorf("offset %d: got %v", w.Offset, err)
		}
	}
}

var errUnreadable = errors.New("the digits cannot be read")

// readable is a strip that fails when it is asked for more than its first digits.
type readable struct {
	strip.List
	first strip.Offset
}

func (r readable) Windows(ctx context.Context, bound strip.Offset) ([]strip.Window, bool, error) {
	if bound > r.first {
		return nil, false, errUnreadable
	}
	return r.List.Windows(ctx, bound)
}

func TestWindowsEndAtTheBoundOrTheStrip(t *testing.T) {
	all := striptest.Periodic(1000) // has a window at each offset up to 8992
	for _, test := range []struct {
		bound, first strip.Offset
		count        int
		err          error
	}{
		{0, 0, 0, nil},
		{1, 1, 1, nil},
		{1024, 1024, 1024, nil},
		{1025, 1025, 1025, nil},
		{5000, 5000, 5000, nil},
		{striptest.Unlimited, 20000, len(all), nil},
		{5000, 0, 0, errUnreadable},
	} {
		var got strip.List
		var errs []error
		for w, err := range bands.Windows(t.Context(), readable{all, test.first}, test.bound) {
			if err != nil {
				errs = append(errs, err)
			} else {
				got = append(got, w)
			}
		}
		if !slices.Equal(got, all[:test.count]) || len(errs) > 1 || !errors.Is(errors.Join(errs...), test.err) {
			t.Errorf("%+v: got %d windows, %v", test, len(got), errs)
		}
	}
}

func TestWindowsReadLittleMoreThanIsTaken(t *testing.T) {
	for w, err := range bands.Windows(t.Context(), readable{striptest.Periodic(1000), 6000}, striptest.Unlimited) {
		if err != nil {
			t.Fatal(err)
		}
		if w.Offset == 3000 {
			return
		}
	}
	t.Error("the windows ended early")
}
