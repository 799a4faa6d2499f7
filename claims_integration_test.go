//go:build integration

package sudosat_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/problem/claim/notation"
)

func sharedText(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(os.Getenv("SUDOSAT_SHARED"), filepath.Join(path...)))
	if err != nil {
		t.Fatalf("%v (is SUDOSAT_SHARED set?)", err)
	}
	return string(text)
}

func proveAll(t *testing.T, text, solver string) (reviews []claim.Review) {
	t.Helper()
	positions, err := notation.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, position := range positions {
		review, err := sudosat.Prove(t.Context(), position, sudosat.Options{Solver: solver})
		if err != nil {
			t.Fatal(err)
		}
		reviews = append(reviews, review)
	}
	return reviews
}

func TestIntegrationLabelledClaims(t *testing.T) {
	for _, folder := range []string{"post", "more", "real"} {
		for _, row := range slices.Collect(strings.Lines(sharedText(t, "claims", folder, "expected.tsv")))[1:] {
			fields := strings.Split(row, "\t")
			for _, solver := range []string{"gini", "gophersat"} {
				t.Run(folder+"/"+fields[0]+"/"+solver, func(t *testing.T) {
					result := proveAll(t, sharedText(t, "claims", folder, fields[0]), solver)[0].Results[0]
					var concluded []string
					for _, e := range result.Eliminations {
						if targets := result.Claim.Targets; result.Verdict == claim.Valid && (targets == nil || slices.Contains(targets, e.Candidate)) {
							concluded = append(concluded, e.Candidate.String())
						}
					}
					if got := cmp.Or(strings.Join(concluded, ","), "-"); result.Verdict.String() != fields[1] || got != fields[2] {
						t.Errorf("got %v %s, want %s", result.Verdict, got, row)
					}
					if step, _, failed := strings.Cut(strings.TrimPrefix(outcome(result), "INVALID at "), ";"); failed && !strings.Contains(fields[3], " "+step+" ") {
						t.Errorf("fails at %s, want %s", step, fields[3])
					}
				})
			}
		}
	}
}

func TestIntegrationWholeCoALSPost(t *testing.T) {
	var got []claim.Verdict
	for _, review := range proveAll(t, sharedText(t, "statements", "coals-post.txt"), "gini") {
		got = append(got, review.Verdict())
	}
	if want := []claim.Verdict{claim.Valid, claim.Valid, claim.Valid, claim.Invalid}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestIntegrationFindNeverContradictsASolution(t *testing.T) {
	positions, err := notation.ReadGrids(strings.NewReader(sharedText(t, "claims", "real", "hodoku", "reglib-1.3.txt")))
	if err != nil || len(positions) != 1112 {
		t.Fatalf("read %d positions, want 1112: %v", len(positions), err)
	}
	found := 0
	for i, position := range positions {
		links := 0
		if i%20 == 0 {
			links = 3
		}
		review, err := sudosat.FindCoALS(t.Context(), position, links, sudosat.Options{})
		if err != nil || review.Solution == nil {
			t.Fatalf("line %d: no solution, or %v", position.Line, err)
		}
		for _, result := range review.Results {
			for _, e := range result.Eliminations {
				found++
				if review.Solution[e.Candidate.Cell] == e.Candidate.Digit {
					t.Errorf("line %d: %v removes a digit of the solution", position.Line, result.Claim)
				}
			}
		}
	}
	if found == 0 {
		t.Error("nothing was found")
	}
}

func TestIntegrationOutsideSolversOnClaims(t *testing.T) {
	for _, solver := range []string{"exec:cadical", "exec:minisat"} {
		options := sudosat.Options{Solver: solver}
		review, err := sudosat.Prove(t.Context(), postGrid(t, 4, ""), options)
		if err != nil || outcome(review.Results[0]) != "INVALID at r5c6<>6; r5c2<>6" || len(review.Results[0].Repairs) != 1 {
			t.Errorf("%s: got %v, %v", solver, review.Results, err)
		}
		formula, _, err := sudosat.EncodeClaims(t.Context(), []claim.Position{postGrid(t, 3, "")}, options)
		if err == nil {
			_, err = sudosat.RefuteClaims(t.Context(), formula, options)
		}
		if err != nil {
			t.Errorf("%s: %v", solver, err)
		}
	}
}
