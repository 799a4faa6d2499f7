package pi_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
)

// trueNames returns the names of the true variables of a model, or nil if f has none.
func trueNames(t *testing.T, f *sat.CNF) (names []string) {
	t.Helper()
	_, model, err := sat.Solve(t.Context(), gini.Backend{}, f)
	if err != nil {
		t.Fatal(err)
	}
	for v, holds := range model {
		if holds {
			names = append(names, f.Name(sat.Lit(v)))
		}
	}
	return names
}

func rowOf(digits string) strip.Row { return striptest.Windows(digits)[0].Row }

// eachSideOfTheOptimum calls check with bounds that do, and do not, hold a sudoku.
func eachSideOfTheOptimum(seeds uint64, check func(seed uint64, windows strip.List, bound, want strip.Offset)) {
	for seed := range fewerIfShort(seeds) {
		windows := striptest.Small(seed)
		if optimum := striptest.Optimum(windows); optimum == 0 {
			check(seed, windows, striptest.Unlimited, 0)
		} else {
			check(seed, windows, optimum, optimum)
			check(seed, windows, optimum-1, 0)
		}
	}
}

func TestSingleFormulaDecodesByItsNames(t *testing.T) {
	eachSideOfTheOptimum(20, func(seed uint64, windows strip.List, bound, want strip.Offset) {
		f, _, err := pi.SingleFormula(t.Context(), windows, bound)
		if err != nil {
			t.Fatal(err)
		}
		var answer *strip.Answer
		for _, name := range trueNames(t, f) {
			var row, offset int
			var digits string
			if _, err := fmt.Sscanf(name, "r%d is %s at %d", &row, &digits, &offset); err == nil {
				if answer == nil {
					answer = &strip.Answer{}
				}
				answer[row-1] = strip.Window{Row: rowOf(digits), Offset: strip.Offset(offset)}
			}
		}
		if got := largestOffset(t, windows, answer); got != want {
			t.Errorf("seed %d, bound %d: got %d, want %d", seed, bound, got, want)
		}
	})
}

// decodeCube follows the comment in a cube's file.
func decodeCube(t *testing.T, table *band.Table, cube band.Cube, names []string) *strip.Answer {
	var answer strip.Answer
	for i, left := range cube {
		for _, b := range table.Groups[left] {
			rows := table.Digits(b)
			if !slices.Contains(names, fmt.Sprintf("band %v %v %v", rows[0], rows[1], rows[2])) {
				continue
			}
			for j, row := range rows {
				prefix := fmt.Sprintf("row %v at ", row)
				name := names[slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(name, prefix) })]
				answer[3*i+j].Row = row
				if _, err := fmt.Sscan(name[len(prefix):], &answer[3*i+j].Offset); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	return &answer
}

func TestCubeFormulasDecodeByTheirNames(t *testing.T) {
	eachSideOfTheOptimum(20, func(seed uint64, windows strip.List, bound, want strip.Offset) {
		table, err := band.List(t.Context(), windows, bound)
		if err != nil {
			t.Fatal(err)
		}
		var got strip.Offset
		for i, cube := range band.AllCubes() {
			if i > 0 && slices.ContainsFunc(cube[:], func(left band.Split) bool { return len(table.Groups[left]) == 0 }) {
				continue
			}
			f, _, err := pi.CubeFormula(t.Context(), windows, bound, i+1)
			if err != nil {
				t.Fatal(err)
			}
			if names := trueNames(t, f); names != nil {
				got = largestOffset(t, windows, decodeCube(t, table, cube, names))
			}
		}
		if got != want {
			t.Errorf("seed %d, bound %d: got %d, want %d", seed, bound, got, want)
		}
	})
}
