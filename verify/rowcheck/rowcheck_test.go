package rowcheck_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/rowcheck"
)

const piOptimum = 8_591_264

func answerOf(t *testing.T, text string) (answer strip.Answer) {
	t.Helper()
	words := strings.NewReader(text)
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
		answer := answerOf(t, optimal)
		test.spoil(&answer)
		faults, err := rowcheck.Check(t.Context(), strip.Pi(), answer, strip.PiDecimals)
		if err != nil || len(faults) != test.count || !strings.Contains(fmt.Sprint(faults), test.want) {
			t.Errorf("%s: got %d faults %v, %v; want %d with %q", name, len(faults), faults, err, test.count, test.want)
		}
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
