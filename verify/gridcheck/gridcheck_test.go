package gridcheck_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/gridtest"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/verify/gridcheck"
)

func TestFaultsNamesEveryReason(t *testing.T) {
	p := gridtest.Parse(t, "1..............1")
	for answer, want := range map[string][]string{
		"1234341221434321": nil,
		"123434122143432":  {"the grid has 15 cells, not 16"},
		"1204341221435321": {"r1c3 is blank", "r4c1 holds 5, but digits go up to 4"},
		"2134342112434312": {"r1c1 holds 2, but is given as 1", "r4c4 holds 2, but is given as 1"},
		"1234341221434311": {
			"row 4 has 1 more than once: r4c3, r4c4",
			"column 3 has 1 more than once: r2c3, r4c3",
			"region 4 has 1 more than once: r4c3, r4c4",
		},
		"1234214334124321": {
			"region 1 has 1 more than once: r1c1, r2c2", "region 1 has 2 more than once: r1c2, r2c1",
			"region 2 has 3 more than once: r1c3, r2c4", "region 2 has 4 more than once: r1c4, r2c3",
			"region 3 has 3 more than once: r3c1, r4c2", "region 3 has 4 more than once: r3c2, r4c1",
			"region 4 has 1 more than once: r3c3, r4c4", "region 4 has 2 more than once: r3c4, r4c3",
		},
	} {
		var got []string
		for _, fault := range gridcheck.Faults(p, gridtest.Digits(answer)) {
			got = append(got, fault.Reason)
		}
		if !slices.Equal(got, want) || gridcheck.IsSolution(p, gridtest.Digits(answer)) != (want == nil) {
			t.Errorf("%s: got %q, want %q", answer, got, want)
		}
	}
}

func TestAnyChangedCellIsRejected(t *testing.T) {
	p, solution := gridtest.Parse(t, gridtest.Example2), gridtest.Digits(gridtest.Example2Solution)
	for cell := range solution {
		for digit := range 256 {
			answer := slices.Clone(solution)
			answer[cell] = grid.Digit(digit)
			if accepted := gridcheck.IsSolution(p, answer); accepted != (answer[cell] == solution[cell]) || accepted != (gridcheck.Faults(p, answer) == nil) {
				t.Fatalf("%s = %d: accepted is %v", p.CellName(cell), digit, accepted)
			}
		}
	}
}

func TestTwoEqualDigitsClashInEachHouseThatTheyShare(t *testing.T) {
	p := gridtest.Parse(t, gridtest.Example2)
	for b := range p.Givens {
		for a := range b {
			clear(p.Givens)
			p.Givens[a], p.Givens[b] = grid.Digit(1+b%p.Size), grid.Digit(1+b%p.Size)
			var want, got [][]int
			for _, shared := range []bool{a/p.Size == b/p.Size, a%p.Size == b%p.Size, p.Regions[a] == p.Regions[b]} {
				if shared {
					want = append(want, []int{a, b})
				}
			}
			for _, fault := range gridcheck.Clashes(p) {
				got = append(got, fault.Cells)
			}
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("%s and %s: got %v, want %v", p.CellName(a), p.CellName(b), got, want)
			}
		}
	}
}

// Each grid breaks one kind of house only.
func TestASolutionNeedsRowsColumnsAndRegions(t *testing.T) {
	p := gridtest.Parse(t, "................")
	for _, answer := range []string{"1313242431314242", "1234341212343412", "1234214334124321"} {
		if gridcheck.IsSolution(p, gridtest.Digits(answer)) {
			t.Errorf("%s: accepted", answer)
		}
	}
}

func TestCountKnownPuzzles(t *testing.T) {
	for puzzle, want := range map[string]int{
		gridtest.Example1: 5223, gridtest.Example2: 1, "................": 288, "11..............": 0,
	} {
		if got, err := gridcheck.Count(t.Context(), gridtest.Parse(t, puzzle), 10_000, 0); got != want || err != nil {
			t.Errorf("%s: %d, %v; want %d", puzzle, got, err, want)
		}
	}
}

// Solvable skips renamings of digits, which Count does not.
func TestSolvableAgreesWithCount(t *testing.T) {
	rng, verdicts := rand.New(rand.NewPCG(5, 6)), map[bool]int{}
	for range 2000 {
		p := gridtest.Random(rng, 1+rng.IntN(5))
		solvable, err := gridcheck.Solvable(t.Context(), p, 0)
		count, countErr := gridcheck.Count(t.Context(), p, 1, 0)
		if err != nil || countErr != nil || solvable != (count == 1) {
			t.Fatalf("%v: solvable %v, %v; count %d, %v", p, solvable, err, count, countErr)
		}
		verdicts[solvable]++
	}
	if min(verdicts[true], verdicts[false]) < 200 {
		t.Errorf("too few of one verdict: %v", verdicts)
	}
}

func TestSearchGivesUp(t *testing.T) {
	p := gridtest.Parse(t, gridtest.Example1)
	if _, err := gridcheck.Solvable(t.Context(), p, 5); !errors.Is(err, gridcheck.ErrBudget) {
		t.Errorf("with a small budget: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := gridcheck.Solvable(ctx, p, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
}

// Every digit is forced, so a search that is cut short has nothing else to try.
func TestTheBudgetCountsTheDigitsPlaced(t *testing.T) {
	p := gridtest.Parse(t, "12343412214.....")
	for budget := int64(1); budget <= 6; budget++ {
		solvable, err := gridcheck.Solvable(t.Context(), p, budget)
		if enough := budget >= 5; solvable != enough || errors.Is(err, gridcheck.ErrBudget) == enough {
			t.Errorf("with a budget of %d: %v, %v", budget, solvable, err)
		}
	}
}

// At each turn a cell has one digit left, or a digit one place in a house.
func TestSinglesNeedNoGuess(t *testing.T) {
	p := gridtest.Parse(t, ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...")
	if count, err := gridcheck.Count(t.Context(), p, 2, 81-17); count != 1 || err != nil {
		t.Errorf("got %d, %v", count, err)
	}
}

func TestTheLargestEmptyGridIsNotTakenForFull(t *testing.T) {
	p := grid.Puzzle{Size: grid.MaxSize, Givens: make(grid.Grid, grid.MaxSize*grid.MaxSize), Regions: grid.Boxes(1, grid.MaxSize)}
	if count, err := gridcheck.Count(t.Context(), p, 2, 1); count != 0 || !errors.Is(err, gridcheck.ErrBudget) {
		t.Errorf("got %d, %v", count, err)
	}
}

func TestACrowdedHouseNeedsNoGuess(t *testing.T) {
	for name, text := range map[string]string{
		"7, 8 and 9 have two cells of a box": "...789.........7894..............................................................",
		"1 to 5 have four, after locked candidates": "....GFED............CBA9..................15.3.............24..." +
			"..3................4..............2............................." +
			"...................3...............1..............5............." +
			"...................2..............45..............1.............",
	} {
		if solvable, err := gridcheck.Solvable(t.Context(), gridtest.Parse(t, text), 1); solvable || err != nil {
			t.Errorf("%s: got %t, %v", name, solvable, err)
		}
	}
}

func TestStrikingOutCandidatesLosesNoSolution(t *testing.T) {
	rng, struckOut := rand.New(rand.NewPCG(7, 0)), 0
	for range 2000 {
		p := gridtest.Random(rng, 4+rng.IntN(3))
		if _, err := gridcheck.Count(t.Context(), p, 1, 1); err == nil {
			continue // the search decides it
		}
		if _, err := gridcheck.Solvable(t.Context(), p, 1); err == nil {
			struckOut++
			if solvable, _ := gridcheck.Solvable(t.Context(), p, 0); solvable {
				t.Fatalf("%s has a solution", grid.AppendPuzzle(nil, p, grid.CharLine))
			}
		}
	}
	if struckOut < 50 {
		t.Errorf("only %d puzzles were refuted without a guess", struckOut)
	}
}
