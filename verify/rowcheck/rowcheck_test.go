package rowcheck_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/rowcheck"
)

const piOptimum = 8_591_264

func optimalAnswer(t *testing.T) (answer strip.Answer) {
	t.Helper()
	words := strings.NewReader(optimal)
	for i := range answer {
		var digits string
		if _, err := fmt.Fscan(words, &digits, &answer[i].Offset); err != nil {
			t.Fatal(err)
		}
		for column := range digits {
			answer[i].Row[column] = digits[column] - '0'
		}
	}
	return answer
}

const optimal = `478235691 3495790 612984753 4230444 935167824 6070484 186759432 366185 297413568 1501236
	354826917 2060749 863572149 123511 541398276 7409627 729641385 8591264`

func TestCheckGivesEachReason(t *testing.T) {
	for name, test := range map[string]struct {
		spoil func(a *strip.Answer)
		count int
		want  string
	}{
		"right":       {func(*strip.Answer) {}, 0, ""},
		"missing row": {func(a *strip.Answer) { a[3] = strip.Window{} }, 1, "row 4: the row is missing"},
		"off by one":  {func(a *strip.Answer) { a[0].Offset-- }, 1, "row 1: 478235691 is not at offset 3495789; it is at 3495790"},
		"other row":   {func(a *strip.Answer) { a[0].Offset = 2186 }, 1, "where the strip has 617539284"},
		"offset 0":    {func(a *strip.Answer) { a[8].Offset = 0 }, 1, "row 9: offset 0 is before the strip"},
		"too large":   {func(a *strip.Answer) { a[1].Offset = strip.PiDecimals - 7 }, 1, "row 2: offset 249999993 is too large"},
		"last offset": {func(a *strip.Answer) { a[1].Offset = strip.PiDecimals - 8 }, 1, "row 2: 612984753 is not at offset 249999992"},
		"overlap":     {func(a *strip.Answer) { a[2].Offset = a[0].Offset + 8 }, 2, "row 3: offset 3495798 overlaps row 1"},
		"adjacent":    {func(a *strip.Answer) { a[2].Offset = a[0].Offset + 9 }, 1, "is not at offset"},
		"a zero":      {func(a *strip.Answer) { a[4].Row[0] = 0 }, 1, "row 5: 097413568 is not a permutation"},
		"boxes":       {func(a *strip.Answer) { a[2], a[3] = a[3], a[2] }, 12, "row 3: not a sudoku: 1 repeats in box 1, at r2c2, r3c1"},
		"columns":     {func(a *strip.Answer) { copy(a[6:], a[:3]) }, 30, "row 7: not a sudoku: 4 repeats in column 1, at r1c1, r7c1"},
	} {
		answer := optimalAnswer(t)
		test.spoil(&answer)
		faults, err := rowcheck.Check(t.Context(), strip.Pi(), answer, strip.PiDecimals)
		if err != nil || len(faults) != test.count || !strings.Contains(fmt.Sprint(faults), test.want) {
			t.Errorf("%s: got %d faults %v, %v; want %d with %q", name, len(faults), faults, err, test.count, test.want)
		}
	}
}

// backToBack is the rows of a sudoku, once each and with nothing between them.
func backToBack(t *testing.T) strip.Answer {
	answer := optimalAnswer(t)
	for i := range answer {
		answer[i].Offset = strip.Offset(1 + i*strip.Width)
	}
	return answer
}

func inOrder(windows ...strip.Window) strip.List {
	return slices.SortedFunc(slices.Values(windows), func(a, b strip.Window) int { return cmp.Compare(a.Offset, b.Offset) })
}

func TestCheckSaysWhereARowIs(t *testing.T) {
	const absent = "row 1: 478235691 is not at offset "
	for name, test := range map[string]struct {
		places []strip.Offset // of the first row; the others are at 10, 19 and on to 73
		given  strip.Offset
		want   string
	}{
		"first decimal":     {[]strip.Offset{1}, 1, ""},
		"a later place":     {[]strip.Offset{1, 82, 91}, 82, ""},
		"just after":        {[]strip.Offset{2}, 1, absent + "1; it is at 2"},
		"nearest is before": {[]strip.Offset{100, 190, 220}, 200, absent + "200; it is at 190"},
		"nearest is after":  {[]strip.Offset{100, 210, 300}, 200, absent + "200; it is at 210"},
		"equally near":      {[]strip.Offset{190, 210}, 200, absent + "200; it is at 190"},
		"far ahead":         {[]strip.Offset{1200}, 200, absent + "200; it is at 1200"},
		"too far ahead":     {[]strip.Offset{1201}, 200, absent + "200"},
		"before any window": {nil, 1, absent + "1"},
		"past every window": {nil, 200, absent + "200, which is beyond the strip's last window"},
		"largest offset":    {[]strip.Offset{1}, rowcheck.Unlimited - 8, absent + "9223372036854775799; it is at 1"},
		"another row":       {nil, 73, absent + "73, where the strip has 729641385 row 9: offset 73 overlaps row 1, at offset 73"},
	} {
		answer := backToBack(t)
		windows := slices.Clone(answer[1:])
		for _, offset := range test.places {
			windows = append(windows, strip.Window{Row: answer[0].Row, Offset: offset})
		}
		answer[0].Offset = test.given
		faults, err := rowcheck.Check(t.Context(), inOrder(windows...), answer, rowcheck.Unlimited)
		if err != nil || fmt.Sprint(faults) != "["+test.want+"]" {
			t.Errorf("%s: got %v, %v; want %q", name, faults, err, test.want)
		}
	}
}

// The strip has each row where the answer says, so only the rules can be broken.
func TestCheckFindsEveryOverlap(t *testing.T) {
	for i := range 9 {
		for j := range 9 {
			if i == j {
				continue
			}
			for gap, overlap := range map[strip.Offset]bool{1: true, 8: true, 9: false} {
				answer := optimalAnswer(t)
				answer[i].Offset, answer[j].Offset = 1, 1+gap
				var want []rowcheck.Fault
				if upper, lower := min(i, j), max(i, j); overlap {
					reason := fmt.Sprintf("offset %d overlaps row %d, at offset %d", answer[lower].Offset, upper+1, answer[upper].Offset)
					want = []rowcheck.Fault{{Row: lower + 1, Reason: reason}}
				}
				if faults, err := rowcheck.Check(t.Context(), inOrder(answer[:]...), answer, rowcheck.Unlimited); err != nil || !slices.Equal(faults, want) {
					t.Fatalf("got %v, %v; want %v", faults, err, want)
				}
			}
		}
	}
}

func TestCheckFindsEveryRepeat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 100 {
		answer := backToBack(t)
		row, a, b := &answer[random.IntN(9)].Row, random.IntN(9), random.IntN(9)
		row[a], row[b] = row[b], row[a]
		var want []string
		earlier := map[string]string{}
		for r, w := range answer {
			for c, digit := range w.Row {
				for _, house := range []string{fmt.Sprint("column ", c+1), fmt.Sprint("box ", r/3*3+c/3+1)} {
					repeat, cell := fmt.Sprintf("%d repeats in %s", digit, house), fmt.Sprintf("r%dc%d", r+1, c+1)
					if earlier[repeat] != "" {
						want = append(want, fmt.Sprintf("row %d: not a sudoku: %s, at %s, %s", r+1, repeat, earlier[repeat], cell))
					}
					earlier[repeat] = cell
				}
			}
		}
		faults, err := rowcheck.Check(t.Context(), strip.List(answer[:]), answer, rowcheck.Unlimited)
		if err != nil || len(faults) != len(want) || slices.ContainsFunc(faults, func(f rowcheck.Fault) bool { return !slices.Contains(want, f.String()) }) {
			t.Fatalf("got %v, %v; want %v", faults, err, want)
		}
	}
}

// A missing row has offset 0, which overlaps nothing and hides no other fault.
func TestCheckGoesOnPastAMissingRow(t *testing.T) {
	answer := backToBack(t)
	answer[0].Offset, answer[1].Offset = 10, 1
	source := inOrder(answer[:]...)
	answer[0], answer[2] = strip.Window{}, strip.Window{}
	const want = "[row 1: the row is missing row 3: the row is missing row 9: offset 73 is too large: a row must end within the first 80 decimals]"
	if faults, err := rowcheck.Check(t.Context(), source, answer, 80); err != nil || fmt.Sprint(faults) != want {
		t.Errorf("got %v, %v", faults, err)
	}
}

var errUnreadable = errors.New("the digits cannot be read")

// faulty is a strip that fails when it is asked for a bound in a range.
type faulty struct {
	strip.List
	from, to strip.Offset
}

func (f faulty) Windows(ctx context.Context, bound strip.Offset) ([]strip.Window, bool, error) {
	if f.from <= bound && bound <= f.to {
		return nil, false, errUnreadable
	}
	return f.List.Windows(ctx, bound)
}

func TestUnreadableDigitsAreNoVerdict(t *testing.T) {
	answer := backToBack(t)
	for name, source := range map[string]faulty{"at a row": {answer[:], 73, 73}, "past a wrong row": {answer[:8], 74, rowcheck.Unlimited}} {
		if faults, err := rowcheck.Check(t.Context(), source, answer, rowcheck.Unlimited); faults != nil || !errors.Is(err, errUnreadable) {
			t.Errorf("%s: got %v, %v", name, faults, err)
		}
	}
	if _, found, err := rowcheck.Shortest(t.Context(), faulty{answer[:], 73, 73}, 73); found || !errors.Is(err, errUnreadable) {
		t.Errorf("Shortest: got %v, %v", found, err)
	}
}

func TestShortestOnPi(t *testing.T) {
	if testing.Short() {
		t.Skip("searches π three times")
	}
	for bound, want := range map[strip.Offset]bool{0: false, piOptimum - 1: false, piOptimum: true, rowcheck.Unlimited: true} {
		answer, found, err := rowcheck.Shortest(t.Context(), strip.Pi(), bound)
		if err != nil || found != want || found && answer.LargestOffset() != piOptimum {
			t.Errorf("bound %d: got %v, %v, %v", bound, answer, found, err)
		}
	}
}

func TestShortestKeepsRowsApart(t *testing.T) {
	for repeats, want := range map[int]bool{9: false, 10: true, 1000: true} {
		source, err := strip.NewDigitReader(strings.NewReader(strings.Repeat("123456789", repeats)))
		if err != nil {
			t.Fatal(err)
		}
		answer, found, err := rowcheck.Shortest(t.Context(), source, rowcheck.Unlimited)
		if err != nil || found != want {
			t.Fatalf("%d repeats: got %v, %v", repeats, found, err)
		}
		faults, err := rowcheck.Check(t.Context(), source, answer, rowcheck.Unlimited)
		if found && (err != nil || len(faults) > 0 || answer.LargestOffset() != 81) {
			t.Errorf("%d repeats: got %v with %v, %v", repeats, answer, faults, err)
		}
	}
}

// Swapping two columns of one box keeps the three bands, and breaks the sudoku.
func TestShortestLooksAtEveryColumn(t *testing.T) {
	for box := range 9 {
		for a := range 3 {
			for b := range a + 1 {
				rows, top, left := backToBack(t), box/3*3, box%3*3
				for i := range 3 {
					row := &rows[top+i].Row
					row[left+a], row[left+b] = row[left+b], row[left+a]
				}
				answer, found, err := rowcheck.Shortest(t.Context(), strip.List(rows[:]), rowcheck.Unlimited)
				if err != nil || found != (a == b) || found && !slices.Equal(inOrder(answer[:]...), rows[:]) {
					t.Errorf("box %d, columns %d and %d: got %v, %v, %v", box+1, left+a+1, left+b+1, answer, found, err)
				}
			}
		}
	}
}

// Each of eight rows lies across two places of the ninth, the most that it can.
func TestShortestReachesTheSeventeenthPlaceOfARow(t *testing.T) {
	sudoku := optimalAnswer(t)
	var windows []strip.Window
	for i := range 20 {
		windows = append(windows, strip.Window{Row: sudoku[8].Row, Offset: strip.Offset(1 + 9*i)})
	}
	for i, w := range sudoku[:8] {
		windows = append(windows, strip.Window{Row: w.Row, Offset: strip.Offset(5 + 18*i)})
	}
	answer, found, err := rowcheck.Shortest(t.Context(), inOrder(windows...), rowcheck.Unlimited)
	if err != nil || !found || answer.LargestOffset() != 1+9*16 {
		t.Errorf("got %v, %v, %v", answer, found, err)
	}
}

func TestShortestStopsAtItsLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("lists a million bands")
	}
	all, _, err := strip.Pi().Windows(t.Context(), strip.PiDecimals)
	if err != nil {
		t.Fatal(err)
	}
	noSudoku := slices.DeleteFunc(slices.Clone(all), func(w strip.Window) bool { return w.Row[0] == 9 })
	if _, _, err := rowcheck.Shortest(t.Context(), strip.List(noSudoku), rowcheck.Unlimited); !errors.Is(err, rowcheck.ErrTooManyBands) {
		t.Errorf("got %v", err)
	}
}

func TestShortestEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, found, err := rowcheck.Shortest(ctx, strip.Pi(), rowcheck.Unlimited); found || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestSurveyAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(40) {
		windows := striptest.Small(seed)
		want := striptest.Optimum(windows)
		var cleared strip.Offset
		answer, found, err := rowcheck.Survey(t.Context(), windows, rowcheck.Unlimited, func(bound strip.Offset) { cleared = bound })
		if err != nil || answer.LargestOffset() != want || found && cleared >= want || !found && cleared != rowcheck.Unlimited {
			t.Errorf("seed %d: got %v, %v with %d cleared; want %d", seed, answer, err, cleared, want)
		}
	}
}

// tradedRows has the rotations of 123456789, some with digits traded within the
// columns of their band. So many sudokus fill the columns alike, and not all of
// them can be cut apart.
func tradedRows(seed uint64) (windows strip.List) {
	random := rand.New(rand.NewPCG(seed, 1))
	var offset strip.Offset
	for range 45 {
		w := strip.Window{Offset: offset + 1 + strip.Offset(random.IntN(14))}
		band, turn := random.IntN(3), random.IntN(3)
		shifts := [3]int{random.IntN(3), 0, 0}
		for column := range w.Row {
			w.Row[column] = uint8((band+column+3*(turn+shifts[column%3]))%9 + 1)
		}
		windows, offset = append(windows, w), w.Offset
	}
	return windows
}

func TestSurveyFindsTheBestOfManySudokus(t *testing.T) {
	sudokus := 0
	for seed := range uint64(40) {
		windows := tradedRows(seed)
		want := striptest.Optimum(windows)
		var cleared []strip.Offset
		answer, found, err := rowcheck.Survey(t.Context(), windows, 1000, func(bound strip.Offset) { cleared = append(cleared, bound) })
		if err != nil || found != (want > 0) || answer.LargestOffset() != want {
			t.Fatalf("seed %d: got %v, %v; want %d", seed, answer, err, want)
		}
		if !found {
			continue
		}
		sudokus++
		if len(cleared) == 0 || !slices.IsSorted(cleared) || slices.Max(cleared) >= want {
			t.Errorf("seed %d: cleared %v, with a sudoku at %d", seed, cleared, want)
		}
		if faults, err := rowcheck.Check(t.Context(), windows, answer, rowcheck.Unlimited); err != nil || faults != nil {
			t.Errorf("seed %d: got %v with %v, %v", seed, answer, faults, err)
		}
	}
	if sudokus < 10 {
		t.Errorf("only %d strips hold a sudoku", sudokus)
	}
}

// Wherever the search is stopped, it gives no sudoku and clears no bound that holds one.
func TestAStoppedSurveyClearsNothingMore(t *testing.T) {
	for _, windows := range []strip.List{striptest.Periodic(10), tradedRows(0)} {
		optimum := striptest.Optimum(windows)
		for _, stopAt := range windows[:25] {
			ctx, cancel := context.WithCancel(t.Context())
			var cleared strip.Offset
			answer, found, err := rowcheck.Survey(ctx, windows, rowcheck.Unlimited, func(bound strip.Offset) {
				if cleared = bound; bound >= stopAt.Offset {
					cancel()
				}
			})
			cancel()
			if cleared >= optimum || found == errors.Is(err, context.Canceled) || found && answer.LargestOffset() != optimum {
				t.Errorf("stopped at %d: got %v, %v with %d cleared", stopAt.Offset, found, err, cleared)
			}
		}
	}
}
