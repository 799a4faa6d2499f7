package cnfcheck_test

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/verify/cnfcheck"
)

// randomProof takes valid steps until one is the empty clause. If none is, it
// ends on an invalid one, if it can find one.
func randomProof(rng *rand.Rand, clauses [][]cnf.Lit, vars int, lrat bool) (steps []cnf.Step, refutes bool, badStep int) {
	r := newReference(clauses)
	for try := range 120 {
		step, valid := r.randomStep(rng, vars, lrat)
		switch {
		case valid && len(step.Lits) == 0:
			return append(steps, step), true, 0
		case valid:
			steps = append(steps, step)
		case try > 80:
			return append(steps, step), false, len(steps) + 1
		}
	}
	return steps, false, 0
}

func TestAgreesWithTheDefinition(t *testing.T) {
	var refutations, ratLemmas int
	for round := range 800 {
		rng := rand.New(rand.NewPCG(1, uint64(round)))
		vars, format := 3+rng.IntN(5), formats[round%len(formats)]
		clauses := randomClauses(rng, vars)
		steps, refutes, badStep := randomProof(rng, clauses, vars, format.LRAT)
		f, proof := formulaOf(clauses), writeProof(format, steps)

		report, err := cnfcheck.Proof(t.Context(), f, bytes.NewReader(proof))
		rejection, rejected := errors.AsType[*cnfcheck.Rejection](err)
		if report.Format != format || refutes != (err == nil) || !refutes && (!rejected || rejection.Step != badStep) {
			t.Fatalf("round %d, %v: got %+v, %v; want refutation %v, bad step %d", round, format, report, err, refutes, badStep)
		}
		if !format.LRAT && refutes != (cnfcheck.DRAT(t.Context(), f, proof) == nil) {
			t.Fatalf("round %d: DRAT and Proof disagree", round)
		}
		if !format.LRAT {
			if again, againErr := cnfcheck.RestlessDRAT(t.Context(), rng, f, proof); again.Lemmas != report.Lemmas || again.RATLemmas != report.RATLemmas || (againErr == nil) != refutes {
				t.Fatalf("round %d: got %+v, %v with cooling and compaction, and %+v, %v without", round, again, againErr, report, err)
			}
		}
		if ratLemmas += report.RATLemmas; refutes {
			refutations++
		}
	}
	if refutations < 100 || ratLemmas < 1000 {
		t.Errorf("only %d refutations and %d RAT lemmas were tried", refutations, ratLemmas)
	}
}

// pigeons says that each of holes+1 pigeons has a hole to itself.
func pigeons(holes int) (clauses [][]cnf.Lit) {
	for pigeon := range holes + 1 {
		var somewhere []cnf.Lit
		for hole := range holes {
			v := cnf.Lit(pigeon*holes + hole + 1)
			somewhere = append(somewhere, v)
			for other := v - cnf.Lit(holes); other > 0; other -= cnf.Lit(holes) {
				clauses = append(clauses, []cnf.Lit{-v, -other})
			}
		}
		clauses = append(clauses, somewhere)
	}
	return clauses
}

// branch derives lemma, whose literals are false in truth, by trying both values
// of one variable after another. It deletes some lemmas once they have served.
func (r *reference) branch(rng *rand.Rand, vars int, truth map[cnf.Lit]bool, lemma []cnf.Lit) (steps []cnf.Step) {
	if _, conflict := r.propagate(truth); conflict {
		return []cnf.Step{{Lits: lemma}}
	}
	l := randomClause(rng, vars, 1)[0]
	for truth[l] || truth[-l] {
		l = randomClause(rng, vars, 1)[0]
	}
	var deletions []cnf.Step
	for _, side := range []cnf.Lit{l, -l} {
		longer, assumed := slices.Insert(slices.Clone(lemma), rng.IntN(len(lemma)+1), side), maps.Clone(truth)
		assumed[-side] = true
		steps = append(steps, r.branch(rng, vars, assumed, longer)...)
		if rng.IntN(2) == 0 {
			deletions = append(deletions, cnf.Step{Delete: true, Lits: longer})
		}
	}
	return slices.Concat(steps, []cnf.Step{{Lits: lemma}}, deletions)
}

// These proofs have long clauses, and no lemma in them needs RAT, which could
// hide a propagation that was missed.
func TestPropagationMissesNothing(t *testing.T) {
	clauses := pigeons(4)
	f := formulaOf(clauses)
	for round := range 20 {
		rng := rand.New(rand.NewPCG(3, uint64(round)))
		proof := writeProof(cnf.ProofFormat{}, newReference(clauses).branch(rng, f.NumVars(), map[cnf.Lit]bool{}, nil))
		report, err := cnfcheck.Proof(t.Context(), f, bytes.NewReader(proof))
		if err != nil || report.RATLemmas != 0 || report.AbsentDeletions != 0 {
			t.Fatalf("round %d: got %+v, %v", round, report, err)
		}
		if again, err := cnfcheck.RestlessDRAT(t.Context(), rng, f, proof); err != nil || again != report {
			t.Fatalf("round %d, with cooling and compaction: got %+v, %v; want %+v", round, again, err, report)
		}
	}
}

// Each formula is one clause away from the one that the proof refutes.
func TestNoMutatedProofRefutesASatisfiableFormula(t *testing.T) {
	for round, tried := 0, 0; tried < 200; round++ {
		rng := rand.New(rand.NewPCG(2, uint64(round)))
		vars, format := 3+rng.IntN(5), formats[tried%len(formats)]
		clauses := randomClauses(rng, vars)
		weakened := weaken(rng, clauses, vars)
		if weakened == nil {
			continue
		}
		steps, refutes, _ := randomProof(rng, clauses, vars, format.LRAT)
		if !refutes {
			continue
		}
		tried++
		for mutations := range 40 {
			proof := writeProof(format, mutateSteps(rng, steps, vars, mutations%5))
			if mutations >= 30 {
				proof[rng.IntN(len(proof))] ^= 1 << rng.IntN(8)
			}
			_, err := cnfcheck.Proof(t.Context(), weakened, bytes.NewReader(proof))
			if _, rejected := errors.AsType[*cnfcheck.Rejection](err); !rejected {
				t.Fatalf("round %d: got %v for the %v proof %q", round, err, format, proof)
			}
		}
	}
}

// weaken makes unsatisfiable clauses satisfiable by changing one, or returns nil.
func weaken(rng *rand.Rand, clauses [][]cnf.Lit, vars int) *cnf.Formula {
	if satisfiable(formulaOf(clauses)) {
		return nil
	}
	for _, i := range rng.Perm(len(clauses)) {
		changed := slices.Clone(clauses)
		changed[i] = append(randomClause(rng, vars, 1), changed[i]...)
		if f := formulaOf(changed); satisfiable(f) {
			return f
		}
	}
	return nil
}

func mutateSteps(rng *rand.Rand, steps []cnf.Step, vars, mutations int) []cnf.Step {
	steps = slices.Clone(steps)
	for range mutations {
		i, j := rng.IntN(len(steps)), rng.IntN(len(steps))
		step := &steps[i]
		switch rng.IntN(7) {
		case 0:
			steps[i], steps[j] = steps[j], steps[i]
		case 1:
			steps[i] = steps[j]
		case 2:
			step.Delete = !step.Delete
		case 3:
			step.Lits = step.Lits[min(1, len(step.Lits)):]
		case 4:
			step.Lits = append(randomClause(rng, vars, 1), step.Lits...)
		case 5:
			step.Refs = step.Refs[:rng.IntN(len(step.Refs)+1)]
		case 6:
			step.Refs = append([]int64{rng.Int64N(2*step.ID) - step.ID}, step.Refs...)
		}
	}
	return steps
}

func FuzzProof(f *testing.F) {
	// Satisfiable by making everything true, and only so.
	formula := formulaOf([][]cnf.Lit{{1, 2, 3}, {1, 2, -3}, {1, -2}, {-1, 2}, {-1, -2, 3}})
	for _, format := range formats {
		f.Add(writeProof(format, []cnf.Step{
			{ID: 6, Lits: []cnf.Lit{1}, Refs: []int64{3, 1, 2}},
			{ID: 6, Delete: true, Lits: []cnf.Lit{-1, 2}, Refs: []int64{4}},
			{ID: 7, Lits: []cnf.Lit{4, -3}},
			{ID: 8, Lits: []cnf.Lit{-4, 3}, Refs: []int64{-7}},
			{ID: 9, Refs: []int64{6, 5}},
		}))
	}
	f.Fuzz(func(t *testing.T, proof []byte) {
		_, err := cnfcheck.Proof(t.Context(), formula, bytes.NewReader(proof))
		if _, rejected := errors.AsType[*cnfcheck.Rejection](err); !rejected {
			t.Errorf("Proof: got %v, want a rejection", err)
		}
		if cnfcheck.DRAT(t.Context(), formula, proof) == nil {
			t.Error("DRAT accepted the proof")
		}
	})
}
