package certcheck_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/certcheck"
	"github.com/sudosat/sudosat/verify/internal/bands"
)

// digits are those that the stored certificate speaks of. One of its cubes has
// bands, and that one needs every kind of clause and a long refutation.
var digits = striptest.Periodic(10)

const (
	busyCube  = "cube 147/258/369 258/369/147 369/147/258\n"
	emptyCube = "cube 123/456/789 456/789/123 789/123/456\n0\nproof\n0\n"
	firstBand = "band 123456789 456789123 789123456\n"
)

func stored(t *testing.T) (file []byte, text string) {
	file, err := os.ReadFile("testdata/version1.cert.gz")
	if err != nil {
		t.Fatal(err)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	return file, string(plain)
}

func wantRejection(t *testing.T, source strip.Source, file, reason string) {
	t.Helper()
	report, err := certcheck.Check(t.Context(), source, strings.NewReader(file))
	if _, rejected := errors.AsType[*certcheck.Rejection](err); !rejected || !strings.Contains(err.Error(), reason) || report != (certcheck.Report{}) {
		t.Errorf("got %+v, %v; want a rejection with %q", report, err, reason)
	}
}

func TestVersion1IsAccepted(t *testing.T) {
	file, text := stored(t)
	for _, form := range []string{string(file), "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n")} {
		report, err := certcheck.Check(t.Context(), digits, strings.NewReader(form))
		if err != nil || report.Bound != 80 || report.Answer.LargestOffset() != 81 || report.Bands != 3 || report.Cubes != 15680 {
			t.Errorf("got %+v, %v", report, err)
		}
	}
}

func TestForgeriesAreRejected(t *testing.T) {
	_, text := stored(t)
	// The order of cubes is free, and a fault is met sooner at the front.
	busy := regexp.MustCompile(`(?s)` + busyCube + `.*?\ncube`).FindString(text)
	busy = strings.TrimSuffix(busy, "cube")
	text = strings.Replace(strings.Replace(text, busy, "", 1), emptyCube, busy+emptyCube, 1)
	formula, proof, _ := strings.Cut(busy, "proof\n")
	halfProof := proof[:strings.LastIndex(proof[:len(proof)/2], "\n")+1]
	claim, _, _ := strings.Cut(text, firstBand)

	for name, test := range map[string]struct{ old, new, reason string }{
		"dropped cube":        {busy, "", "cube [147/258/369 258/369/147 369/147/258] is missing"},
		"cube twice":          {busy, emptyCube, "is one too many"},
		"renamed cube":        {busy, "cube 1 2 3\n0\nproof\n0\n", "is missing"},
		"invented cube":       {busy, busy + "cube 1 2 3\n0\nproof\n0\n", "is one too many"},
		"dropped band":        {firstBand, "", "band [123456789 456789123 789123456] is missing"},
		"band twice":          {firstBand, firstBand + firstBand, "is listed twice"},
		"invented band":       {firstBand, firstBand + "band 213456789 456789123 789123456\n", "do not have it"},
		"empty clause":        {busy, busyCube + "0\nproof\n0\n", "clause [] does not follow"},
		"false unit":          {formula, formula + "-1 0\n", "clause [-1] does not follow"},
		"false pair":          {formula, formula + "-1 -2 0\n", "clause [-1 -2] does not follow"},
		"unknown variable":    {formula, formula + "2147483647 0\n", "clause [2147483647] does not follow"},
		"changed meaning":     {"group 1 column 4 digit 1\n", "group 1 column 4 digit 2\n", "does not follow"},
		"hidden place":        {"row 123456789 at 73\n", "row 123456789 at 74\n", "does not follow"},
		"cut proof":           {proof, halfProof, "the refutation fails"},
		"bare conclusion":     {proof, "0\n", "the refutation fails"},
		"no proof":            {proof, "", "the refutation fails"},
		"lowered bound":       {"bound 80", "bound 79", "the bound must be 80"},
		"raised bound":        {claim, "sudosat certificate 1\nbound 81\n", "does not follow"},
		"overlapping answer":  {"answer 456789123 31", "answer 456789123 4", "overlaps"},
		"answer off the grid": {"answer 456789123 31", "answer 456789132 31", "the answer is wrong"},
		"one wrong offset":    {"answer 456789123 31", "answer 456789123 32", "these digits: row 2: 456789123 is not at offset 32; it is at 31"},
		"not a certificate":   {"sudosat", "p cnf", "malformed: line 1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if !strings.Contains(text, test.old) {
				t.Fatalf("the certificate has no %.60q", test.old)
			}
			wantRejection(t, digits, strings.Replace(text, test.old, test.new, 1), test.reason)
		})
	}
}

// cutAt has the rows of digits, from 123456789 to 912345678, each at its places only.
func cutAt(places [9][]strip.Offset) (windows strip.List) {
	for i, offsets := range places {
		for _, offset := range offsets {
			windows = append(windows, strip.Window{Row: digits[i].Row, Offset: offset})
		}
	}
	slices.SortFunc(windows, func(a, b strip.Window) int { return cmp.Compare(a.Offset, b.Offset) })
	return windows
}

// denial is the stored certificate with no answer, a bound of 1000, and another
// refutation of the busy cube, whose variables 1 to 3 are the three bands.
func denial(t *testing.T, refutation string) string {
	_, text := stored(t)
	before, after, _ := strings.Cut(text, busyCube)
	_, after, _ = strings.Cut(after, "\ncube")
	start, cubes := strings.Index(before, firstBand), strings.Index(before, emptyCube)
	return "sudosat certificate 1\nbound 1000\n" + before[start:cubes] + busyCube + refutation + before[cubes:] + "cube" + after
}

func TestABandIsRuledOutOnlyIfItsRowsMustOverlap(t *testing.T) {
	file := denial(t, "1 0\n-1 0\nproof\n0\n")
	// The first band is the 1st, 4th and 7th row.
	with := func(first, fourth []strip.Offset) strip.List {
		return cutAt([9][]strip.Offset{first, {100}, {200}, fourth, {400}, {500}, {600}, {700}, {800}})
	}
	for _, hasSudoku := range []strip.List{
		with([]strip.Offset{1}, []strip.Offset{10}),
		with([]strip.Offset{10}, []strip.Offset{1}),
		with([]strip.Offset{1, 10}, []strip.Offset{2, 11}),
		with([]strip.Offset{10}, []strip.Offset{2, 19}),
		with([]strip.Offset{10}, []strip.Offset{1, 18}),
		with([]strip.Offset{2, 19}, []strip.Offset{10}),
		with([]strip.Offset{1, 18}, []strip.Offset{10}),
	} {
		wantRejection(t, hasSudoku, file, "clause [-1] does not follow")
	}
	clauses := strings.Count(file, "0\n") - 15680 - 1 // less each proof's one step, and the bound
	report, err := certcheck.Check(t.Context(), with([]strip.Offset{1}, []strip.Offset{9}), strings.NewReader(file))
	if want := (certcheck.Report{Bound: 1000, Bands: 3, Cubes: 15680, Clauses: clauses}); err != nil || report != want {
		t.Errorf("got %+v, %v; want %+v", report, err, want)
	}
}

// Each of eight rows lies across two places of the first, so the one sudoku
// needs its 17th. The refutation is right if there are only 16.
func TestTheSeventeenthPlaceOfARowCounts(t *testing.T) {
	var places [9][]strip.Offset
	facts, clauses, somewhere := "", "1 0\n2 0\n3 0\n", ""
	variable := 3
	state := func(format string, args ...any) int {
		facts += fmt.Sprintf(format+"\n", args...)
		variable++
		return variable
	}
	for i := 1; i < 9; i++ {
		places[i] = []strip.Offset{strip.Offset(18*i - 13)}
		used, at := state("row %v", digits[i].Row), state("row %v at %d", digits[i].Row, places[i][0])
		clauses += fmt.Sprintf("-%d %d 0\n-%[2]d %d 0\n", i%3+1, used, at)
		for _, offset := range []strip.Offset{places[i][0] - 4, places[i][0] + 5} {
			places[0] = append(places[0], offset)
			blocked := state("row 123456789 at %d", offset)
			clauses += fmt.Sprintf("-%d -%d 0\n", at, blocked)
			somewhere += fmt.Sprint(blocked, " ")
		}
	}
	used := state("row 123456789")
	file := denial(t, fmt.Sprintf("%s%s-1 %d 0\n-%[3]d %s0\nproof\n0\n", facts, clauses, used, somewhere))
	if _, err := certcheck.Check(t.Context(), cutAt(places), strings.NewReader(file)); err != nil {
		t.Errorf("with 16 places: got %v", err)
	}
	places[0] = append(places[0], 1+9*16)
	wantRejection(t, cutAt(places), file, fmt.Sprintf("clause [-%d ", used))
}

// The three boxes of each band in digits look alike, and here they do not.
func TestACubeIsNamedByItsLeftBoxes(t *testing.T) {
	rows := strings.Fields("478235691 612984753 935167824 186759432 297413568 354826917 863572149 541398276 729641385")
	file := "sudosat certificate 1\nbound 1000\n"
	for band := range slices.Chunk(rows, 3) {
		file += "band " + strings.Join(band, " ") + "\n"
	}
	file += "cube 469/137/258 123/589/467 578/246/139\n0\nproof\n0\n"
	wantRejection(t, striptest.Windows(strings.Join(rows, "0")), file, "cube [469/137/258 123/589/467 578/246/139]: clause [] does not follow")
}

func TestOtherDigitsAreRejected(t *testing.T) {
	file, _ := stored(t)
	wantRejection(t, strip.Pi(), string(file), "the answer is wrong for these digits")
	// The answer is right for this strip too, which has one more band.
	richer := slices.Clone(digits)
	richer[1].Row = strip.Row{2, 1, 3, 4, 5, 6, 7, 8, 9}
	wantRejection(t, richer, string(file), "band [213456789 456789123 789123456] is missing")
}

func TestDamagedFilesAreRejected(t *testing.T) {
	file, _ := stored(t)
	wantRejection(t, digits, "", "malformed")
	for _, length := range []int{5, 100, len(file) / 20, len(file) - 1} {
		wantRejection(t, digits, string(file[:length]), "malformed")
	}
	file[len(file)-6]++
	wantRejection(t, digits, string(file), "checksum")
}

// endless is π with no end, which may be asked for no more than it has.
type endless struct{}

func (endless) Windows(ctx context.Context, bound strip.Offset) ([]strip.Window, bool, error) {
	if bound > strip.PiDecimals {
		return nil, false, errors.New("too many digits to compute")
	}
	windows, _, err := strip.Pi().Windows(ctx, bound)
	return windows, false, err
}

func TestAHugeBoundIsRejectedWithoutReadingUpToIt(t *testing.T) {
	wantRejection(t, endless{}, "sudosat certificate 1\nbound 9223372036854775807\n", "it lists 0 bands")
}

// Such a certificate may be right.
func TestMoreBandsThanTheLimitAreNoVerdict(t *testing.T) {
	if testing.Short() {
		t.Skip("reads and lists a million bands")
	}
	file := "sudosat certificate 1\nbound 250000000\n" + strings.Repeat(firstBand, bands.Limit+1)
	if _, err := certcheck.Check(t.Context(), strip.Pi(), strings.NewReader(file)); !errors.Is(err, bands.ErrTooMany) {
		t.Errorf("got %v", err)
	}
}

var errUnreadable = errors.New("the digits cannot be read")

// readable is digits, of which only so many can be read.
type readable strip.Offset

func (r readable) Windows(ctx context.Context, bound strip.Offset) ([]strip.Window, bool, error) {
	if bound > strip.Offset(r) {
		return nil, false, errUnreadable
	}
	return digits.Windows(ctx, bound)
}

func TestUnreadableDigitsAreNoVerdict(t *testing.T) {
	_, text := stored(t)
	for name, file := range map[string]string{"within the bound": "sudosat certificate 1\nbound 81\n", "at the answer's last row": text} {
		if _, err := certcheck.Check(t.Context(), readable(80), strings.NewReader(file)); !errors.Is(err, errUnreadable) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestNoVerdictIsNotARejection(t *testing.T) {
	file, _ := stored(t)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, stopped := certcheck.Check(ended, digits, bytes.NewReader(file))
	_, newer := certcheck.Check(t.Context(), digits, strings.NewReader("sudosat certificate 2\n"))
	// With no clause to test, it is the refutation that is stopped.
	_, stoppedInProof := certcheck.Check(ended, strip.List{}, strings.NewReader("sudosat certificate 1\nbound 1\n"+busyCube+"proof\n0\n"))
	for _, err := range []error{stopped, newer, stoppedInProof} {
		if _, rejected := errors.AsType[*certcheck.Rejection](err); err == nil || rejected {
			t.Errorf("got %v", err)
		}
	}
}
