package jigsaw_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/testkit/gridtest"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
	"github.com/sudosat/sudosat/verify/gridcheck"
)

// solutions lists up to limit of them, blocking each model in turn.
func solutions(t *testing.T, f *jigsaw.Formula, limit int) (all []grid.Grid) {
	solver := sat.Load(gini.Backend{}, &f.CNF)
	for len(all) < limit {
		if status, err := solver.Solve(t.Context()); err != nil {
			t.Fatal(err)
		} else if status == sat.Unsatisfiable {
			break
		}
		solution := f.Decode(solver.Model())
		all = append(all, solution)
		var blocked []sat.Lit
		for cell, digit := range solution {
			if l := f.Lit(cell, digit); l != 0 {
				blocked = append(blocked, -l)
			}
		}
		solver.AddClause(blocked...)
	}
	return all
}

func checkModelsAreSolutions(t *testing.T, f *jigsaw.Formula, p grid.Puzzle, encodings []jigsaw.Encoding) {
	t.Helper()
	const limit = 30
	want, err := gridcheck.Count(t.Context(), p, limit, 0)
	for _, encoding := range encodings {
		if err := errors.Join(err, f.Encode(t.Context(), p, encoding)); err != nil {
			t.Fatal(err)
		}
		found := solutions(t, f, limit)
		if len(found) != want || slices.ContainsFunc(found, func(g grid.Grid) bool { return gridcheck.Faults(p, g) != nil }) {
			t.Fatalf("%v of %v: want %d solutions, got %v", encoding, p, want, found)
		}
	}
}

func TestEveryEncodingHasThePuzzlesSolutions(t *testing.T) {
	var reused jigsaw.Formula
	rng := rand.New(rand.NewPCG(9, 10))
	for range 40 {
		checkModelsAreSolutions(t, &reused, gridtest.Random(rng, 1+rng.IntN(6)), jigsaw.Encodings())
	}
}

// Nearly determined puzzles are where the rules of preprocessing have work.
func TestPreprocessingKeepsEverySolution(t *testing.T) {
	var reused jigsaw.Formula
	p, solution := gridtest.Parse(t, gridtest.Example2), gridtest.Digits(gridtest.Example2Solution)
	rng := rand.New(rand.NewPCG(11, 12))
	for round := range 300 {
		clear(p.Givens)
		for _, cell := range rng.Perm(49)[:10+rng.IntN(5)] {
			p.Givens[cell] = solution[cell]
		}
		if round%3 == 0 {
			p.Givens[rng.IntN(49)] = grid.Digit(1 + rng.IntN(7))
		}
		checkModelsAreSolutions(t, &reused, p, []jigsaw.Encoding{{}})
	}
}

func TestDefaultEncoding(t *testing.T) {
	large := func(givens int, regions []uint8) grid.Puzzle {
		p := grid.Puzzle{Size: 16, Givens: make(grid.Grid, 256), Regions: regions}
		for cell := range givens {
			p.Givens[cell] = grid.Digit((cell+4*(cell/16)+cell/64)%16 + 1)
		}
		return p
	}
	bent := grid.Boxes(4, 4)
	bent[3], bent[52] = bent[52], bent[3]
	for _, test := range []struct {
		puzzle grid.Puzzle
		want   string
	}{
		{gridtest.Parse(t, gridtest.Example1), "lean"},
		{gridtest.Parse(t, "1234............"), "crossings"},
		{large(65, grid.Boxes(4, 4)), "compact"},
		{large(64, grid.Boxes(4, 4)), "crossings"},
		{large(65, bent), "crossings"},
	} {
		var f jigsaw.Formula
		if err := f.Encode(t.Context(), test.puzzle, jigsaw.Encoding{}); err != nil || f.Encoding().String() != test.want {
			t.Errorf("%v: got %v, %v; want %s", test.puzzle, f.Encoding(), err, test.want)
		}
	}
}

func TestEncodingNames(t *testing.T) {
	for _, encoding := range append(jigsaw.Encodings(), jigsaw.Encoding{}) {
		if got, err := jigsaw.ParseEncoding(encoding.String()); got != encoding || err != nil {
			t.Errorf("%v reads back as %v, %v", encoding, got, err)
		}
	}
	if _, err := jigsaw.ParseEncoding("reduced-binary"); err == nil {
		t.Error("an unknown scheme was taken")
	}
}

func TestEncodeRefuses(t *testing.T) {
	var f jigsaw.Formula
	p := gridtest.Parse(t, gridtest.Example1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := f.Encode(ctx, p, jigsaw.Encoding{}); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
	if f.CNF.NumClauses() > len(p.Givens) {
		t.Errorf("%d clauses were written after the cancellation", f.CNF.NumClauses())
	}
	p.Givens[0] = 8
	if err := f.Encode(t.Context(), p, jigsaw.Encoding{}); err == nil {
		t.Error("an 8 was taken in a 7x7 puzzle")
	}
}

func BenchmarkContestPuzzle(b *testing.B) {
	var f jigsaw.Formula
	p := gridtest.Parse(b, gridtest.Example1)
	for _, encoding := range jigsaw.Encodings() {
		b.Run(encoding.String(), func(b *testing.B) {
			for b.Loop() {
				if err := f.Encode(b.Context(), p, encoding); err != nil {
					b.Fatal(err)
				}
				if solution, err := f.Solve(b.Context(), gini.Backend{}); solution == nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAnySolutionKeepsOneOrderOfTheUnusedDigits(t *testing.T) {
	const limit = 150
	rng, f := rand.New(rand.NewPCG(13, 14)), jigsaw.Formula{AnySolution: true}
	for round := range 400 {
		p := gridtest.Random(rng, 1+rng.IntN(5))
		encoding, _ := jigsaw.ParseEncoding([]string{"lean", "compact", "crossings"}[round%3])
		want, err := gridcheck.Count(t.Context(), p, limit, 0)
		if err := errors.Join(err, f.Encode(t.Context(), p, encoding)); err != nil {
			t.Fatal(err)
		}
		got, unused := len(solutions(t, &f, limit)), 0
		for digit := range grid.Digit(p.Size) {
			if !slices.Contains(p.Givens, digit+1) {
				unused++
				got *= unused
			}
		}
		if min(got, limit) != want {
			t.Fatalf("%v of %v: %d solutions in all orders, want %d", encoding, p, got, want)
		}
	}
}

// In the first box, 1, 2 and 3 have two cells between them.
func TestPreprocessingSeesACrowdedHouse(t *testing.T) {
	var f jigsaw.Formula
	p := gridtest.Parse(t, "...123.........1234..............................................................")
	if err := f.Encode(t.Context(), p, jigsaw.Encoding{}); err != nil || !f.Decided() || len(solutions(t, &f, 1)) > 0 {
		t.Errorf("decided: %v, %v", f.Decided(), err)
	}
}
