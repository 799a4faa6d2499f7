package confirm_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
)

func ownProof(t *testing.T, f *sat.CNF) []byte {
	t.Helper()
	var proof bytes.Buffer
	got, err := confirm.Formula(t.Context(), gini.Backend{}, cnf.From(f), confirm.Proof{Keep: &proof})
	if err != nil || got.Prover != "gini" {
		t.Fatalf("got %+v, %v; want gini's own proof", got, err)
	}
	return proof.Bytes()
}

func TestGiniProofOutlivesForgottenClauses(t *testing.T) {
	if proof := ownProof(t, sattest.Pigeonhole(8, 7)); !bytes.Contains(proof, []byte("\nd ")) {
		t.Error("the run was too short for gini to forget a clause")
	}
}

// Each pigeon's clause is padded with literals that imply the first hole.
func TestGiniProofDefinesTheHelpersOfLongClauses(t *testing.T) {
	plain, padded := sattest.Pigeonhole(4, 3), &sat.CNF{}
	padded.NewVars(plain.NumVars(), nil)
	for clause := range plain.Clauses() {
		long := slices.Clone(clause)
		for clause[0] > 0 && len(long) < 2100 {
			long = append(long, padded.NewVar(""))
			padded.AddClause(-long[len(long)-1], clause[0])
		}
		padded.AddClause(long...)
	}
	ownProof(t, padded)
}
