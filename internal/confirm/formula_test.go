package confirm

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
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

// The solver knows the variables 2 and 900 as 1 and 2, so its own 3 and 4
// become 1 and 3.
func TestProofsOfSparseFormulasGetTheirNumbersBack(t *testing.T) {
	f := &cnf.Formula{}
	for _, clause := range [][]cnf.Lit{{2, 900}, {-2, 900}, {2, -900}, {-2, -900}} {
		f.AddClause(clause...)
	}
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
	for _, part := range []string{"one ", "two ", "three"} {
		if _, err := io.WriteString(&s, part); err != nil {
			t.Fatal(err)
		}
	}
	for range 2 {
		if got, err := io.ReadAll(s.reader()); err != nil || string(got) != "one two three" || len(s.head) > 4 {
			t.Errorf("got %q, %v, with %q in memory", got, err, s.head)
		}
	}
	s.clear()
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestLRATIsKeptOrLosesItsHints(t *testing.T) {
	f := &cnf.Formula{}
	for _, clause := range [][]cnf.Lit{{1, 2}, {-1, 2}, {1, -2}, {-1, -2}} {
		f.AddClause(clause...)
	}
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
