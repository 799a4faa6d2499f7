package sudosat_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/verify/certcheck"
)

func ExampleSolveF2() {
	result, err := sudosat.SolveF2(context.Background(), strip.Pi(), sudosat.RowsOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Answer.LargestOffset())
	// Output: 8591264
}

func ExampleSolveF1() {
	digits, err := strip.NewDigitReader(strings.NewReader(strings.Repeat("123456789", 10)))
	if err != nil {
		log.Fatal(err)
	}
	for _, bound := range []strip.Offset{80, 81} {
		result, err := sudosat.SolveF1(context.Background(), digits, sudosat.RowsOptions{Bound: &bound})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("a sudoku within %d: %v\n", bound, result.Answer != nil)
	}
	// Output:
	// a sudoku within 80: false
	// a sudoku within 81: true
}

func ExampleCertifyF2() {
	ctx := context.Background()
	digits, err := strip.NewDigitReader(strings.NewReader(strings.Repeat("123456789", 10)))
	if err != nil {
		log.Fatal(err)
	}
	result, err := sudosat.SolveF2(ctx, digits, sudosat.RowsOptions{})
	if err != nil {
		log.Fatal(err)
	}
	file, err := sudosat.CertifyF2(ctx, digits, result, sudosat.Options{})
	if err != nil {
		log.Fatal(err)
	}
	report, err := certcheck.Check(ctx, digits, bytes.NewReader(file))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Cubes, "cubes refuted within", report.Bound)
	// Output: 15680 cubes refuted within 80
}

func TestRowsFromALyingSolverAreContradicted(t *testing.T) {
	for _, liar := range []sat.Backend{sattest.AlwaysNo, sattest.AllTrue, sattest.AllFalse} {
		options := sudosat.RowsOptions{Options: sudosat.Options{Backend: liar}}
		// The second strip has a sudoku only beyond the first bounds tried.
		for _, source := range []strip.Source{striptest.Periodic(10), striptest.Crowded(0, 400)} {
			_, f1 := sudosat.SolveF1(t.Context(), source, options)
			result, f2 := sudosat.SolveF2(t.Context(), source, options)
			if !errors.Is(f1, sudosat.ErrContradiction) || !errors.Is(f2, sudosat.ErrContradiction) || result != (pi.Result{}) {
				t.Errorf("%s: F1 gave %v; F2 gave %+v, %v", liar.Name(), f1, result, f2)
			}
		}
	}
}

// The bubble's clock stands still, so a slow machine cannot use up the verifier's time.
func TestRowsStoppedEarlyKeepWhatIsVerified(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		var refuted, found strip.Offset
		options := sudosat.RowsOptions{Options: sudosat.Options{Solver: "backtrack"}, Progress: func(step pi.Step) {
			if step.Found {
				found = step.Bound
				cancel()
			} else {
				refuted = step.Bound
			}
		}}
		result, err := sudosat.SolveF2(ctx, striptest.Crowded(0, 400), options)
		if !errors.Is(err, context.Canceled) || result.Answer == nil || result.Answer.LargestOffset() != found || result.Refuted != refuted || refuted == 0 {
			t.Errorf("got %+v, %v after finding %d and refuting %d", result, err, found, refuted)
		}
	})
}

func TestRowsPastTheLimitOfBandsAreUndecided(t *testing.T) {
	if testing.Short() {
		t.Skip("lists half a million bands")
	}
	windows, _, err := strip.Pi().Windows(t.Context(), strip.PiDecimals)
	if err != nil {
		t.Fatal(err)
	}
	noSudoku := slices.DeleteFunc(slices.Clone(windows), func(w strip.Window) bool { return w.Row[0] == 9 })
	synctest.Test(t, func(t *testing.T) {
		result, err := sudosat.SolveF2(t.Context(), strip.List(noSudoku), sudosat.RowsOptions{Options: sudosat.Options{Solver: "backtrack"}})
		if !errors.Is(err, sudosat.ErrTooManyBands) || result.Answer != nil || result.Refuted < 10_000_000 {
			t.Errorf("got %+v, %v", result, err)
		}
	})
}

func TestRowsRefuseAnEncoding(t *testing.T) {
	options := sudosat.RowsOptions{Options: sudosat.Options{Encoding: "minimal"}}
	if _, err := sudosat.SolveF2(t.Context(), strip.Pi(), options); err == nil {
		t.Error("no error")
	}
}

func TestCertificatesOfSmallStripsProveTheOptimum(t *testing.T) {
	solvers := []string{"gini", "gophersat", "backtrack", "gini"}
	if testing.Short() {
		solvers = solvers[:1]
	}
	for seed, solver := range solvers {
		digits, options := striptest.Small(uint64(seed)), sudosat.Options{Solver: solver}
		result, err := sudosat.SolveF2(t.Context(), digits, sudosat.RowsOptions{Options: options})
		if err != nil {
			t.Fatal(err)
		}
		file, err := sudosat.CertifyF2(t.Context(), digits, result, options)
		if err != nil {
			t.Fatal(err)
		}
		want := striptest.Unlimited
		if optimum := striptest.Optimum(digits); optimum > 0 {
			want = optimum - 1
		}
		if report, err := certcheck.Check(t.Context(), digits, bytes.NewReader(file)); err != nil || report.Bound != want {
			t.Errorf("seed %d: got %+v, %v; want bound %d", seed, report, err, want)
		}
	}
}

func TestAWrongResultGetsNoCertificate(t *testing.T) {
	digits := striptest.Periodic(10)
	for _, options := range []sudosat.Options{{}, {Backend: sattest.AlwaysNo}} {
		file, err := sudosat.CertifyF2(t.Context(), digits, pi.Result{Refuted: 81}, options)
		if file != nil || !errors.Is(err, sudosat.ErrContradiction) {
			t.Errorf("got %d bytes, %v", len(file), err)
		}
	}
}
