package cnfcheck_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/verify/cnfcheck"
)

const (
	square = "p cnf 2 4\n1 2 0 -1 2 0 1 -2 0 -1 -2 0\n"
	corner = "p cnf 2 3\n1 2 0 -1 2 0 1 -2 0\n" // satisfiable
	huge   = "p cnf 2147483647 4\n9 2147483647 0 -9 2147483647 0 9 -2147483647 0 -9 -2147483647 0\n"
)

func read(t *testing.T, dimacs string) *cnf.Formula {
	t.Helper()
	f, err := cnf.Read(strings.NewReader(dimacs))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// expect wants a rejection that contains want, or none if want is empty.
func expect(t *testing.T, name string, err error, want string) {
	t.Helper()
	_, rejected := errors.AsType[*cnfcheck.Rejection](err)
	if want == "" && err != nil || want != "" && (!rejected || !strings.Contains(err.Error(), want)) {
		t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

func TestProofs(t *testing.T) {
	for _, c := range []struct{ name, formula, proof, want string }{
		{"RUP", square, "2 0\n0\n", ""},
		{"comments, CRLF and a mark", square, "\ufeffc start\r\n2 0 c end\r\n0", ""},
		{"steps that share a line", square, "2 0 0", ""},
		{"anything after the empty clause", square, "2 0\n0\nnonsense", ""},
		{"propagation alone", "p cnf 1 2\n1 0 -1 0\n", "0\n", ""},
		{"a formula with the empty clause", "p cnf 0 1\n0\n", "", ""},
		{"a definition by RAT", square, "-7 2 0\n7 -2 0\n7 0\n0\n", ""},
		{"huge variables", huge, "2000000000 0\n2147483647 0\n0\n", ""},
		{"a deleted copy leaves the other", "p cnf 2 5\n1 2 0 2 1 0 -1 2 0 1 -2 0 -1 -2 0\n", "d 1 2 0\n2 0\n0\n", ""},
		{"binary", square, "d\x06\x00a\x04\x00a\x00", ""},

		{"no steps", square, "c nothing\n", "has no steps"},
		{"no empty clause", square, "2 0\n", "ends after step 1 without deriving the empty clause"},
		{"too early", square, "c\n0\n", "step 1 (line 2): the empty clause does not follow"},
		{"neither RUP nor RAT", corner, "-2 0\n0\n", "step 1 (line 1): the lemma (-2) does not follow"},
		{"RAT on a later literal", corner, "-2 7 0\n", "RAT on its first literal fails for the clause (-1 2)"},
		{"RAT against a lemma", corner, "2000000000 0\n-2000000000 0\n0\n", "step 2 (line 2): the lemma (-2000000000)"},
		{"RAT against a deleted unit", "p cnf 1 1\n1 0\n", "d 1 0\n-1 0\n0\n", "step 2"},
		{"RAT against a deleted reason", "p cnf 2 2\n1 0 -1 2 0\n", "d -1 2 0\n-2 0\n0\n", "step 2"},
		{"a deleted clause", square, "d 2 1 1 0\n2 0\n0\n", "step 2"},
		{"cut off", square, "2 0\n1", "step 2 (line 2): malformed: the file ends before the closing 0"},
		{"a word", square, "2 0\ndel 1 0", `found "del"`},
		{"overflow", square, "4294967298 0\n0\n", "beyond the largest variable"},
		{"binary, cut off", square, "a\x04\x00a\x82", "step 2: malformed: the file ends"},
		{"binary, unknown step", square, "a\x04\x00x\x00", "found 0x78"},

		{"LRAT", square, "5 2 0 1 2 0\n5 d 1 2 0\n9 0 5 3 4 0\n", ""},
		{"LRAT, a deletion first", square, "4 d 0\n5 2 0 1 2 0\n6 0 5 3 4 0\n", ""},
		{"LRAT with RAT", square, "5 -3 2 0 0\n6 3 -2 0 -5 0\n7 3 0 6 1 2 0\n8 0 7 5 3 4 0\n", ""},
		{"binary LRAT", square, "a\x0a\x04\x00\x02\x04\x00d\x02\x00a\x0c\x00\x0a\x06\x08\x00", ""},
		{"an old ID", square, "4 2 0 1 2 0\n", "the ID 4, which is not above the last one, 4"},
		{"a future hint", square, "5 0 5 0\n", "hint 5 names a deleted or unknown clause"},
		{"a deleted hint", square, "4 d 1 0\n5 2 0 1 2 0\n", "hint 1 names a deleted"},
		{"a hint that is not unit", square, "5 0 1 2 0\n", "hint 1, the clause (1 2), is not unit"},
		{"a true hint is no conflict", corner, "4 -1 0 2 2 0\n", "does not cover clause 3"},
		{"too few hints", square, "5 2 0 1 2 0\n6 0 5 3 0\n", "step 2 (line 2): the empty clause does not follow: its hints end"},
		{"the empty clause by RAT", square, "5 0 -1 0\n", "its hints end without a conflict"},
		{"an open RAT case", corner, "4 -2 0 -1 -2 0\n", "does not cover clause"},
		{"an unknown RAT case", square, "5 3 0 -9 0\n", "hint -9 names"},
		{"a lemma's ID again", square, "5 2 0 1 2 0\n5 2 0 1 2 0\n", "step 2 (line 2): the lemma (2) has the ID 5, which is not above the last one, 5"},
		{"a wrong hint in a RAT case", corner, "4 -2 0 -1 9 0\n", "hint 9 names"},
		{"a RAT case that leans on the one before", "p cnf 3 4\n-1 2 0 -1 -2 0 2 3 0 2 -3 0\n", "5 1 0 -1 3 4 -2 0\n6 0 5 1 2 0\n", "does not cover clause 2"},
	} {
		_, err := cnfcheck.Proof(t.Context(), read(t, c.formula), iotest.OneByteReader(strings.NewReader(c.proof)))
		expect(t, c.name, err, c.want)
	}
}

func TestRejectionsInFull(t *testing.T) {
	const notRAT = "does not follow by unit propagation, and RAT on its first literal fails for the clause "
	for _, c := range []struct{ formula, proof, want string }{
		{square, "2 0\n", "the proof ends after step 1 without deriving the empty clause"},
		{square, "a\x00", "step 1: the empty clause does not follow by unit propagation"},
		{"p cnf 900 1\n-800 900 -700 0\n", "800 0\n", "step 1 (line 1): the lemma (800) " + notRAT + "(-800 900 -700)"},
		{"p cnf 12 1\n-1 0\n", "1 2 3 4 5 6 7 8 9 10 11 12 0\n", "step 1 (line 1): the lemma (1 2 3 4 5 6 7 8 9 10 11 12) " + notRAT + "(-1)"},
		{"p cnf 13 1\n-1 0\n", "1 2 3 4 5 6 7 8 9 10 11 12 13 0\n", "step 1 (line 1): the lemma (1 2 3 4 5 6 7 8 9 10 11 12 ...) " + notRAT + "(-1)"},
		{"p cnf 2 500\n" + strings.Repeat("-1 2 0\n", 500), "501 1 0 -1 0\n",
			"step 1 (line 1): the lemma (1) does not follow: its hints end without a conflict, and as a RAT step it does not cover clause 1"},
	} {
		if _, err := cnfcheck.Proof(t.Context(), read(t, c.formula), strings.NewReader(c.proof)); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if got := (&cnfcheck.Rejection{Line: 1, Reason: "why"}).Error(); got != "line 1: why" {
		t.Errorf("with a line and no step: got %q", got)
	}
	_, err := cnfcheck.Proof(t.Context(), read(t, square), strings.NewReader("\x1f\x8b and no gzip header"))
	expect(t, "a proof that cannot be unpacked", err, "step 1")
}

func TestReportsCountTheSteps(t *testing.T) {
	for _, c := range []struct {
		formula, proof string
		want           cnfcheck.Report
	}{
		{square, "d 1 0\n7 8 0\n8 7 0\nd 7 8 0\nd 7 8 0\nd 7 8 0\n2 0\n0\n", cnfcheck.Report{Lemmas: 4, RATLemmas: 1, Deletions: 2, AbsentDeletions: 2}},
		{square, "2 0\nd 1 2 0\n1 0\nd 1 0\n0\n", cnfcheck.Report{Lemmas: 3, Deletions: 2}},
		{square, "5 7 0 0\n6 2 0 1 2 0\n6 d 1 2 5 9 0\n6 d 1 0\n7 1 -1 0 0\n8 0 6 3 4 0\n",
			cnfcheck.Report{Format: cnf.ProofFormat{LRAT: true}, Lemmas: 4, RATLemmas: 1, Deletions: 3, AbsentDeletions: 2}},
	} {
		if report, err := cnfcheck.Proof(t.Context(), read(t, c.formula), strings.NewReader(c.proof)); err != nil || report != c.want {
			t.Errorf("%q: got %+v, %v; want %+v", c.proof, report, err, c.want)
		}
	}
}

// Enough comes and goes for the store to be compacted and cooled many times.
func TestLongProofKeepsTheRightClauses(t *testing.T) {
	var churn strings.Builder
	for v := 10; v < 3000; v++ {
		fmt.Fprintf(&churn, "%d 1 0\n2 %[1]d -1 0\nd 1 %[1]d 0\nd %[1]d 2 -1 0\n", v)
	}
	report, err := cnfcheck.Proof(t.Context(), read(t, square), strings.NewReader(churn.String()+"2 0\n0\n"))
	if want := (cnfcheck.Report{Lemmas: 5982, Deletions: 5980}); err != nil || report != want {
		t.Errorf("got %+v, %v; want %+v", report, err, want)
	}
	_, err = cnfcheck.Proof(t.Context(), read(t, square), strings.NewReader(churn.String()+"d -1 2 0\n2 0\n0\n"))
	expect(t, "after a needed clause is deleted", err, "step 11962")
}

func TestAFailureIsNoVerdict(t *testing.T) {
	broken := errors.New("the disk failed")
	for _, start := range []string{"", "2 0\n", "2 0\n1", "a\x04\x00a", "\x1f\x8b\x08\x00"} {
		_, err := cnfcheck.Proof(t.Context(), read(t, square), io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) {
			t.Errorf("after %q: got %v", start, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := cnfcheck.DRAT(ctx, read(t, square), []byte("2 0\n0\n")); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancellation: got %v", err)
	}
}

func TestModels(t *testing.T) {
	for _, c := range []struct {
		name, formula string
		model         []cnf.Lit
		want          string
	}{
		{"complete", corner, []cnf.Lit{2, 1, 2}, ""},
		{"partial", "p cnf 2000000000 1\n5 -2000000000 0\n", []cnf.Lit{-2000000000}, ""},
		{"no clauses", "p cnf 0 0\n", nil, ""},
		{"wrong", corner, []cnf.Lit{-1, 2}, "does not satisfy clause 3, (1 -2)"},
		{"unset is not false", "p cnf 1 1\n-1 0\n", nil, "does not satisfy clause 1"},
		{"both signs", square, []cnf.Lit{1, 2, -1}, "both 1 and -1"},
		{"foreign variable", corner, []cnf.Lit{1, 2, -3}, "sets variable 3, but the formula has 2"},
		{"variable 0", corner, []cnf.Lit{1, 2, 0}, "sets variable 0"},
		{"a literal with no negation", corner, []cnf.Lit{1, 2, math.MinInt32}, "sets variable -2147483648"},
		{"the empty clause", "p cnf 1 1\n0\n", []cnf.Lit{1}, "clause 1, ()"},
	} {
		expect(t, c.name, cnfcheck.Model(read(t, c.formula), c.model), c.want)
	}
}
