package confirm

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
)

// reciter says no, with a fixed proof.
type reciter struct {
	sat.Backend
	proof string
}

func (r reciter) Prove(_ context.Context, _ *sat.CNF, proof io.Writer) (sat.Status, sat.Model, error) {
	_, err := io.WriteString(proof, r.proof)
	return sat.Unsatisfiable, nil, err
}

func formula(clauses ...[]cnf.Lit) *cnf.Formula {
	f := &cnf.Formula{}
	for _, clause := range clauses {
		f.AddClause(clause...)
	}
	return f
}

// allSigns rules out each assignment of two variables.
func allSigns(a, b cnf.Lit) *cnf.Formula {
	return formula([]cnf.Lit{a, b}, []cnf.Lit{-a, b}, []cnf.Lit{a, -b}, []cnf.Lit{-a, -b})
}

// The solver knows the variables 2 and 900 as 1 and 2, so its own 3 and 4
// become 1 and 3.
func TestProofsOfSparseFormulasGetTheirNumbersBack(t *testing.T) {
	f := allSigns(2, 900)
	for given, want := range map[string]string{
		"3 -4 0\n2 0\nd 1 2 0\n0\n":                                   "1 -3 0\n900 0\nd 2 900 0\n0\n",
		"a\x0a\x04\x00\x02\x04\x00d\x02\x00a\x0c\x00\x0a\x06\x08\x00": "5 900 0 1 2 0\n1 d 1 0\n6 0 5 3 4 0\n",
	} {
		var proof bytes.Buffer
		verdict, err := Formula(t.Context(), reciter{sattest.AlwaysNo, given}, f, Proof{Keep: &proof})
		if err != nil || verdict.Satisfiable || proof.String() != want {
			t.Errorf("%q became %q, %v; want %q", given, &proof, err, want)
		}
	}
	verdict, err := Formula(t.Context(), reciter{sattest.AlwaysNo, "nonsense"}, f, Proof{})
	if err != nil || verdict.Prover != "gini" {
		t.Errorf("after a malformed proof: got %+v, %v", verdict, err)
	}
}

func TestSpoolSpillsToAFileAndRemovesIt(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	s := spool{memory: 4}
	for _, part := range []string{"on", "e ", "two ", "three"} {
		if _, err := io.WriteString(&s, part); err != nil {
			t.Fatal(err)
		}
	}
	for range 2 {
		if got, err := io.ReadAll(s.reader()); err != nil || string(got) != "one two three" || string(s.head) != "one " || s.size != 13 {
			t.Errorf("got %q, %v, with %q in memory", got, err, s.head)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 && runtime.GOOS != "windows" {
		t.Errorf("a kill would leave behind %v", left)
	}
	file := s.rest
	s.clear()
	if _, err := file.Stat(); err == nil {
		t.Error("the file is still open")
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestLRATIsKeptOrLosesItsHints(t *testing.T) {
	f := allSigns(1, 2)
	const lrat = "5 2 0 1 2 0\n5 d 1 0\n6 0 5 3 4 0\n"
	for asDRAT, want := range map[bool]string{false: lrat, true: "2 0\n0\n"} {
		var proof bytes.Buffer
		verdict, err := Formula(t.Context(), reciter{sattest.AlwaysNo, lrat}, f, Proof{Keep: &proof, AsDRAT: asDRAT})
		if err != nil || verdict.Prover != "always-no" || proof.String() != want {
			t.Errorf("as DRAT %v: %q by %s, %v", asDRAT, &proof, verdict.Prover, err)
		}
	}
}

func TestAModelIsCheckedEvenIfAProofIsNot(t *testing.T) {
	f := cnf.From(sattest.Pigeonhole(2, 2))
	if verdict, err := Formula(t.Context(), reciter{sattest.AlwaysNo, "nonsense"}, f, Proof{Unchecked: true}); err != nil || verdict.Satisfiable || verdict.Prover != "" {
		t.Errorf("an unchecked no: %+v, %v", verdict, err)
	}
	if _, err := Formula(t.Context(), sattest.AllTrue, f, Proof{Unchecked: true}); !errors.Is(err, ErrContradiction) {
		t.Errorf("a wrong model: %v", err)
	}
	if right, wrong := Model(f, sat.Model{1: true, 4: true}), Model(f, sat.Model{1: true, 3: true}); right != nil || !errors.Is(wrong, ErrContradiction) {
		t.Errorf("a right model: %v; a wrong one: %v", right, wrong)
	}
}

// plain hides that a back end can write proofs.
type plain struct{ sat.Backend }

func TestWhichProofIsKept(t *testing.T) {
	const drat, binary = "2 0\nd 1 2 0\n0\n", "a\x04\x00a\x00"
	var ginis bytes.Buffer
	if _, err := Formula(t.Context(), gini.Backend{}, allSigns(1, 2), Proof{Keep: &ginis}); err != nil || ginis.Len() == 0 {
		t.Fatalf("gini wrote %q, %v", &ginis, err)
	}
	for name, c := range map[string]struct {
		backend sat.Backend
		proof   Proof
		want    string
	}{
		"binary stays binary":      {reciter{sattest.AlwaysNo, binary}, Proof{}, binary},
		"DRAT keeps its deletions": {reciter{sattest.AlwaysNo, drat}, Proof{AsDRAT: true}, drat},
		"a wrong one":              {reciter{sattest.AlwaysNo, "0\n"}, Proof{}, ginis.String()},
		"a wrong one, unchecked":   {reciter{sattest.AlwaysNo, "0\n"}, Proof{Unchecked: true}, "0\n"},
		"none, unchecked":          {sattest.AlwaysNo, Proof{Unchecked: true}, ginis.String()},
		"a malformed end":          {reciter{sattest.AlwaysNo, drat + strings.Repeat("1 0\n", 2000) + "1 x"}, Proof{AsDRAT: true}, ginis.String()},
	} {
		var kept bytes.Buffer
		c.proof.Keep = &kept
		if _, err := Formula(t.Context(), c.backend, allSigns(1, 2), c.proof); err != nil || kept.String() != c.want {
			t.Errorf("%s: kept %q, %v; want %q", name, &kept, err, c.want)
		}
	}
}

func TestAModelHasTheVariablesOfItsFormula(t *testing.T) {
	const far = 2_000_000_000
	for _, c := range []struct {
		f    *cnf.Formula
		want []cnf.Lit
	}{
		{formula([]cnf.Lit{1}, []cnf.Lit{-2}), []cnf.Lit{1, -2}},
		{formula([]cnf.Lit{5}, []cnf.Lit{2}), []cnf.Lit{-1, 2, -3, -4, 5}},
		{formula([]cnf.Lit{far}, []cnf.Lit{-7}), []cnf.Lit{-7, far}}, // too many to list
		{parse(t, "p cnf 3 1\n1 0\n"), []cnf.Lit{1, -2, -3}},
		{parse(t, "p cnf 2 0\n"), []cnf.Lit{-1, -2}},
	} {
		for _, backend := range []sat.Backend{gini.Backend{}, plain{gini.Backend{}}} {
			if got, err := Formula(t.Context(), backend, c.f, Proof{}); err != nil || !slices.Equal(got.Model, c.want) {
				t.Errorf("got %+v, %v; want %v", got, err, c.want)
			}
		}
	}
}

func parse(t *testing.T, dimacs string) *cnf.Formula {
	t.Helper()
	f, err := cnf.Read(strings.NewReader(dimacs))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// quitter writes the start of a proof, and ends with something else than a no.
type quitter struct {
	gini.Backend
	status sat.Status
	err    error
}

func (q quitter) Prove(_ context.Context, _ *sat.CNF, proof io.Writer) (sat.Status, sat.Model, error) {
	_, err := io.WriteString(proof, "1 0\n")
	return q.status, sat.Model{1: true}, errors.Join(err, q.err)
}

func TestOnlyANoKeepsAProof(t *testing.T) {
	for _, backend := range []quitter{{status: sat.Satisfiable}, {err: sat.ErrSolverFailed}} {
		var kept bytes.Buffer
		got, err := Formula(t.Context(), backend, formula([]cnf.Lit{1}), Proof{Keep: &kept})
		if !errors.Is(err, backend.err) || got.Satisfiable != (err == nil) || kept.Len() > 0 {
			t.Errorf("got %+v, %v, and kept %q", got, err, &kept)
		}
	}
}

func TestAFailureIsNoVerdict(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	f := cnf.From(sattest.Pigeonhole(5, 4))
	if _, err := Formula(ended, gini.Backend{}, f, Proof{Unchecked: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted solver: %v", err)
	}
	reader, closed := io.Pipe()
	reader.Close()
	if _, err := Formula(t.Context(), gini.Backend{}, f, Proof{Keep: closed}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a proof that cannot be kept: %v", err)
	}
}

func TestAnUncheckedNoNeedsNoProof(t *testing.T) {
	var prover countingProver
	if got, err := Formula(t.Context(), &prover, allSigns(1, 2), Proof{Unchecked: true}); err != nil || got.Satisfiable || prover.calls != 0 {
		t.Errorf("got %+v, %v after %d proofs", got, err, prover.calls)
	}
}

func TestAWrongModelGetsNoSecondOpinion(t *testing.T) {
	if got, err := Formula(t.Context(), sattest.AllTrue, allSigns(1, 2), Proof{}); !errors.Is(err, ErrContradiction) {
		t.Errorf("got %+v, %v", got, err)
	}
}

// The proof is whole after two lines, so a check of what was written would pass.
func TestAProofWithNoRoomIsUndecided(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	t.Setenv("TMPDIR", missing)
	t.Setenv("TMP", missing)
	f := allSigns(2, 900)
	for _, lines := range []int{1000, 3000} { // the last write fails, or an earlier one
		job := task{formula: f, numbers: numberingFor(f), written: spool{memory: 1}}
		job.given = job.numbers.compact(f)
		_, err := job.attempt(t.Context(), reciter{sattest.AlwaysNo, "2 0\n0\n" + strings.Repeat("2 0\n", lines)})
		if !errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrContradiction) {
			t.Errorf("%d lines: %v", lines, err)
		}
	}
}

func TestSpoolReportsAFailedWrite(t *testing.T) {
	var s spool
	defer s.clear()
	if _, err := io.WriteString(&s, "one"); err != nil {
		t.Fatal(err)
	}
	s.rest.Close()
	if _, err := io.WriteString(&s, "two"); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("got %v", err)
	}
}
