//go:build integration

package confirm

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/external"
	"github.com/sudosat/sudosat/verify/cnfcheck"
)

func outside(t *testing.T, command string) sat.Backend {
	t.Helper()
	backend, err := external.New(command)
	if err != nil {
		t.Fatal(err)
	}
	return backend
}

func TestIntegrationOutsideSolversConform(t *testing.T) {
	for _, command := range []string{"cadical", "minisat"} {
		t.Run(command, func(t *testing.T) { sattest.Conformance(t, outside(t, command), 10) })
	}
}

func unsatisfiableFormulas(t *testing.T) map[string]*cnf.Formula {
	random, rng := &sat.CNF{}, rand.New(rand.NewPCG(1, 1))
	for range 700 {
		random.AddClause(sattest.RandomClause(rng, 150, 3)...)
	}
	sparse := &cnf.Formula{}
	for clause := range cnf.From(sattest.Pigeonhole(6, 5)).Clauses() {
		var scaled []cnf.Lit
		for _, l := range clause {
			scaled = append(scaled, l*50_000_000)
		}
		sparse.AddClause(scaled...)
	}
	return map[string]*cnf.Formula{
		"pigeonhole": cnf.From(sattest.Pigeonhole(8, 7)),
		"random":     cnf.From(random),
		"jigsaw":     cnf.From(unsolvableJigsaw(t)),
		"sparse":     sparse,
	}
}

func unsolvableJigsaw(t *testing.T) *sat.CNF {
	file, err := os.Open(os.Getenv("SUDOSAT_SHARED") + "/corpora/jigsaw/unsolvable7.txt")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	entry, err := grid.NewReader(file).Next()
	if err != nil {
		t.Fatal(err)
	}
	var encoded jigsaw.Formula
	if err := encoded.Encode(t.Context(), entry.Puzzle, jigsaw.Extended(entry.Puzzle.Size)); err != nil {
		t.Fatal(err)
	}
	return &encoded.CNF
}

func TestIntegrationCaDiCaLsProofs(t *testing.T) {
	newer, formulas := "'"+os.Getenv("SUDOSAT_CADICAL_LRAT")+"'", unsatisfiableFormulas(t)
	for command, format := range map[string]cnf.ProofFormat{
		"cadical":                     {Binary: true},
		"cadical --no-binary":         {},
		newer + " --factor":           {Binary: true},
		newer + " --lrat":             {LRAT: true, Binary: true},
		newer + " --lrat --no-binary": {LRAT: true},
	} {
		backend := outside(t, command)
		for name, f := range formulas {
			var proof bytes.Buffer
			verdict, err := Formula(t.Context(), backend, f, Proof{Keep: &proof})
			if err != nil || verdict.Prover != backend.Name() {
				t.Fatalf("%s on %s: got %+v, %v; want its own proof", command, name, verdict, err)
			}
			report, err := cnfcheck.Proof(t.Context(), f, bytes.NewReader(proof.Bytes()))
			if err != nil || report.Format.LRAT != format.LRAT || name != "sparse" && report.Format != format {
				t.Errorf("%s on %s: got %+v, %v", command, name, report, err)
			}
			if name == "pigeonhole" {
				expectUseless(t, proof.Bytes(), f)
			}
		}
	}
}

// expectUseless tries a refutation on its formula with one clause made true at
// a time, which for a pigeonhole formula leaves it satisfiable.
func expectUseless(t *testing.T, proof []byte, f *cnf.Formula) {
	for spared := 0; spared < f.NumClauses(); spared += 40 {
		weakened := &cnf.Formula{}
		for clause := range f.Clauses() {
			if weakened.NumClauses() == spared {
				clause = append(clause, -clause[0])
			}
			weakened.AddClause(clause...)
		}
		if _, err := cnfcheck.Proof(t.Context(), weakened, bytes.NewReader(proof)); err == nil {
			t.Errorf("the proof is accepted without clause %d", spared+1)
		}
	}
}
