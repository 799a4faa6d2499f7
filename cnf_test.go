package sudosat_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/verify/cnfcheck"
)

func ExampleSolveCNF() {
	ctx := context.Background()
	f, err := cnf.Read(strings.NewReader("p cnf 2 3\n1 2 0\n-1 2 0\n1 -2 0\n"))
	if err != nil {
		log.Fatal(err)
	}
	result, err := sudosat.SolveCNF(ctx, f, sudosat.CNFOptions{})
	fmt.Println(result.Satisfiable, result.Model, err)

	f.AddClause(-1, -2)
	var proof bytes.Buffer
	result, err = sudosat.SolveCNF(ctx, f, sudosat.CNFOptions{Proof: &proof})
	fmt.Println(result.Satisfiable, err)

	report, err := cnfcheck.Proof(ctx, f, &proof)
	fmt.Println(report.Format, err)
	// Output:
	// true [1 2] <nil>
	// false <nil>
	// text DRAT <nil>
}

func TestSolveCNFCatchesLiars(t *testing.T) {
	for _, v := range []cnf.Lit{2, 2_000_000_000} {
		f := &cnf.Formula{}
		f.AddClause(1, v)
		f.AddClause(-1, -v)
		for _, liar := range []sat.Backend{sattest.AlwaysNo, sattest.AllTrue, sattest.AllFalse} {
			var proof bytes.Buffer
			_, err := sudosat.SolveCNF(t.Context(), f, sudosat.CNFOptions{Options: sudosat.Options{Backend: liar}, Proof: &proof})
			if !errors.Is(err, sudosat.ErrContradiction) || proof.Len() > 0 {
				t.Errorf("%s over 1 and %d: got %v and the proof %q", liar.Name(), v, err, &proof)
			}
		}
	}
}

func ExampleSolveCNF_builder() {
	var builder sat.CNF
	first := builder.NewVars(4, nil)
	builder.ExactlyOne(sat.Pairwise, first, first+1, first+2)
	builder.AddClause(-first)
	builder.AddClause(-(first + 2))
	result, err := sudosat.SolveCNF(context.Background(), cnf.From(&builder), sudosat.CNFOptions{})
	fmt.Println(result.Model, err)
	// Output: [-1 2 -3 -4] <nil>
}
