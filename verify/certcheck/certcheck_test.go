package certcheck_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/certcheck"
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

func TestNoVerdictIsNotARejection(t *testing.T) {
	file, _ := stored(t)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, stopped := certcheck.Check(ended, digits, bytes.NewReader(file))
	_, newer := certcheck.Check(t.Context(), digits, strings.NewReader("sudosat certificate 2\n"))
	for _, err := range []error{stopped, newer} {
		if _, rejected := errors.AsType[*certcheck.Rejection](err); err == nil || rejected {
			t.Errorf("got %v", err)
		}
	}
}
