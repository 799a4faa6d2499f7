package sudosat_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
)

func ExampleNewJigsawJudge() {
	puzzle := grid.Puzzle{Size: 2, Givens: grid.Grid{1, 0, 0, 0}, Regions: []uint8{0, 0, 1, 1}}
	judge, err := sudosat.NewJigsawJudge(sudosat.Options{}, puzzle)
	if err != nil {
		log.Fatal(err)
	}
	for _, answer := range []string{"1 2\n2 1\n", "2 1\n1 2\n", "no solution\n"} {
		verdict, err := judge.Check(context.Background(), strings.NewReader(answer))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(verdict.Accepted, verdict.Reasons)
	}
	// Output:
	// true []
	// false [r1c1 holds 2, but is given as 1]
	// false [the answer says "no solution", but the puzzle has one]
}

func ExampleNewF1Judge() {
	judge := sudosat.NewF1Judge(strip.Pi(), strip.PiDecimals)
	verdict, err := judge.Check(context.Background(), strings.NewReader("617539284 2185\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Join(verdict.Reasons, "\n"))
	// Output:
	// line 1: missing rows: the answer ends after 1 of 9
	// line 1: 617539284 is not at offset 2185; it is at 2186
}

func wantVerdict(t *testing.T, judge *sudosat.Judge, answer string, malformed bool, reasons ...string) {
	t.Helper()
	got, err := judge.Check(t.Context(), strings.NewReader(answer))
	if err != nil {
		t.Fatal(err)
	}
	want := sudosat.Verdict{Accepted: reasons == nil, Malformed: malformed, Reasons: reasons}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%.200q (-want +got):\n%s", answer, diff)
	}
}

const judgedGrid = "1234341221434321\n"

// judgedPuzzles returns a puzzle that judgedGrid solves, and one that nothing
// solves although its givens do not clash.
func judgedPuzzles() (solvable, unsolvable grid.Puzzle) {
	solvable = grid.Puzzle{Size: 4, Givens: grid.Grid{0: 1, 15: 1}, Regions: grid.Boxes(2, 2)}
	unsolvable = grid.Puzzle{Size: 4, Givens: grid.Grid{0: 1, 1: 2, 2: 3, 15: 4}, Regions: grid.Boxes(2, 2)}
	return solvable, unsolvable
}

func jigsawJudge(t *testing.T, options sudosat.Options, puzzles ...grid.Puzzle) *sudosat.Judge {
	t.Helper()
	judge, err := sudosat.NewJigsawJudge(options, puzzles...)
	if err != nil {
		t.Fatal(err)
	}
	return judge
}

func TestJigsawJudgeOfASeries(t *testing.T) {
	yes, no := judgedPuzzles()
	judge := jigsawJudge(t, sudosat.Options{}, yes, no, yes)
	wantVerdict(t, judge, judgedGrid+"no solution\n"+judgedGrid, false)
	wantVerdict(t, judge, "no solution\nno solution\n\n2143341212344312\n", false,
		"1 of 3 puzzles have a right answer",
		`puzzle 1: line 1: the answer says "no solution", but the puzzle has one`,
		"puzzle 3: line 4: r1c1 holds 2, but is given as 1",
		"puzzle 3: line 4: r4c4 holds 2, but is given as 1",
		"puzzle 3: line 4: column 3 has 1 more than once: r2c3, r4c3",
		"puzzle 3: line 4: column 4 has 2 more than once: r2c4, r4c4")
	wantVerdict(t, judge, judgedGrid[1:]+"no solution\n", true,
		"1 of 3 puzzles have a right answer",
		"puzzle 1: line 1: the grid has missing cells: 15 instead of 16",
		"puzzle 3: the answer is missing")
}

func TestJigsawJudgeListsOnlySoManyReasons(t *testing.T) {
	yes, _ := judgedPuzzles()
	puzzles := make([]grid.Puzzle, 5000)
	for i := range puzzles {
		puzzles[i] = yes
	}
	answer := strings.Repeat("wrong\n", len(puzzles)-1) + judgedGrid
	verdict, err := jigsawJudge(t, sudosat.Options{}, puzzles...).Check(t.Context(), strings.NewReader(answer))
	if err != nil || len(verdict.Reasons) > 1002 || verdict.Reasons[0] != "1 of 5000 puzzles have a right answer" {
		t.Errorf("error %v, %d reasons", err, len(verdict.Reasons))
	}
}

func TestJigsawJudgeCountsRightAnswersPastItsReasons(t *testing.T) {
	yes, _ := judgedPuzzles()
	const rounds = 1000
	// A changed given, a repeat, a blank, a digit too large, and a right grid.
	answer := strings.Repeat("2143341212344312\n1324341221434321\n1.34341221434321\n1534341221434321\n"+judgedGrid, rounds)
	verdict, err := jigsawJudge(t, sudosat.Options{}, slices.Repeat([]grid.Puzzle{yes}, 5*rounds)...).Check(t.Context(), strings.NewReader(answer))
	if err != nil || verdict.Malformed || verdict.Reasons[0] != "1000 of 5000 puzzles have a right answer" {
		t.Errorf("error %v, verdict %.200v", err, fmt.Sprint(verdict))
	}
}

func TestJigsawSeriesJudgeGivesNoVerdictOnceItsPuzzlesChange(t *testing.T) {
	yes, _ := judgedPuzzles()
	var readErr error
	count := 2
	judge, err := sudosat.NewJigsawSeriesJudge(sudosat.Options{}, func(yield func(grid.Puzzle, error) bool) {
		for i := 0; i < count && yield(yes, readErr); {
			i++
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	wantVerdict(t, judge, judgedGrid+judgedGrid, false)
	for _, change := range []func(){func() { count = 1 }, func() { count = 3 }, func() { count, readErr = 2, errors.New("broken") }} {
		change()
		if verdict, err := judge.Check(t.Context(), strings.NewReader(judgedGrid+judgedGrid)); err == nil {
			t.Errorf("%d puzzles, read error %v: %+v", count, readErr, verdict)
		}
	}
}

func TestJigsawJudgeRefusesBadPuzzles(t *testing.T) {
	for _, puzzles := range [][]grid.Puzzle{nil, {{Size: 3}}} {
		if _, err := sudosat.NewJigsawJudge(sudosat.Options{}, puzzles...); err == nil {
			t.Errorf("no error for %v", puzzles)
		}
	}
}

func TestJigsawJudgeIsNotMisledByItsSolver(t *testing.T) {
	yes, no := judgedPuzzles()
	for _, lie := range []struct {
		liar   sat.Backend
		puzzle grid.Puzzle
	}{{sattest.AlwaysNo, yes}, {sattest.AllTrue, no}} {
		judge := jigsawJudge(t, sudosat.Options{Backend: lie.liar, Encoding: "extended"}, lie.puzzle)
		if verdict, err := judge.Check(t.Context(), strings.NewReader("no solution")); !errors.Is(err, sudosat.ErrContradiction) {
			t.Errorf("%s: verdict %+v, error %v", lie.liar.Name(), verdict, err)
		}
	}
}

// judgedStrip holds the rows of a sudoku at 10, 20 ... 90, and the last again at 100.
func judgedStrip() (source strip.List, shortest string) {
	for i, shift := range []int{0, 3, 6, 1, 4, 7, 2, 5, 8} {
		window := strip.Window{Offset: strip.Offset(10 * (i + 1))}
		for column := range window.Row {
			window.Row[column] = uint8((column+shift)%9 + 1)
		}
		source = append(source, window)
		shortest += fmt.Sprintln(window.Row, window.Offset)
	}
	return append(source, strip.Window{Row: source[8].Row, Offset: 100}), shortest
}

func TestRowsJudges(t *testing.T) {
	source, shortest := judgedStrip()
	longer := strings.Replace(shortest, " 90", " 100", 1)
	f1, f2 := sudosat.NewF1Judge(source, 0), sudosat.NewF2Judge(source, 0)
	wantVerdict(t, f1, longer, false)
	wantVerdict(t, f2, longer, false,
		"line 9: the sudoku is right, but a shorter prefix exists: the largest offset is 100, and can be 90")
	for _, judge := range []*sudosat.Judge{f1, f2} {
		wantVerdict(t, judge, shortest, false)
		wantVerdict(t, judge, "no solution", false, `the answer says "no solution", but the strip holds a sudoku`)
		wantVerdict(t, judge, "\n"+strings.NewReplacer(" 20", " +20", " 30", " 31").Replace(shortest), true,
			`line 3: offset "+20" has a sign`,
			"line 4: 789123456 is not at offset 31; it is at 30")
		// A string that occurs twice is pointed to where it is nearer.
		wantVerdict(t, judge, strings.Replace(shortest, " 90", " 89", 1), false, "line 9: 912345678 is not at offset 89; it is at 90")
		wantVerdict(t, judge, strings.Replace(shortest, " 90", " 97", 1), false, "line 9: 912345678 is not at offset 97; it is at 100")
	}
}

func TestRowsJudgesKeepWithinTheirDecimals(t *testing.T) {
	source, shortest := judgedStrip()
	wantVerdict(t, sudosat.NewF2Judge(source, 98), shortest, false)
	wantVerdict(t, sudosat.NewF2Judge(source, 97), "no solution", false)
	wantVerdict(t, sudosat.NewF1Judge(source, 97), shortest, false,
		"line 9: offset 90 is too large: a row must end within the first 97 decimals")
}

// countedSource counts the calls to its Source.
type countedSource struct {
	strip.Source
	calls int
}

func (s *countedSource) Windows(ctx context.Context, bound strip.Offset) ([]strip.Window, bool, error) {
	s.calls++
	return s.Source.Windows(ctx, bound)
}

func TestF2JudgeSearchesOnce(t *testing.T) {
	windows, _ := judgedStrip()
	source := &countedSource{Source: windows[:8]}
	judge := sudosat.NewF2Judge(source, 0)
	wantVerdict(t, judge, "no solution", false)
	first := source.calls
	wantVerdict(t, judge, "no solution", false)
	if first == 0 || source.calls != first {
		t.Errorf("the strip was asked %d times for one answer and %d for two", first, source.calls)
	}
}
