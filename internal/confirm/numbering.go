package confirm

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"sort"
	"strconv"

	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/verify/cnfcheck"
)

// numbering lists a formula's variables in order, so that a solver, which sizes
// its tables by the largest, can know them as 1, 2, 3. Nil changes no number.
type numbering []cnf.Lit

// numberingFor renumbers only if a variable exceeds the size of f.
func numberingFor(f *cnf.Formula) numbering {
	if f.NumVars() <= f.NumLits() {
		return nil
	}
	var vars numbering
	for clause := range f.Clauses() {
		for _, l := range clause {
			vars = append(vars, l.Var())
		}
	}
	if len(vars) == 0 || int(slices.Max(vars)) <= f.NumLits() {
		return nil
	}
	slices.Sort(vars)
	return slices.Compact(vars)
}

// compact returns f as the solver gets it.
func (n numbering) compact(f *cnf.Formula) *sat.CNF {
	given := &sat.CNF{}
	var lits []sat.Lit
	for clause := range f.Clauses() {
		lits = lits[:0]
		for _, l := range clause {
			if n != nil {
				index, _ := slices.BinarySearch(n, l.Var())
				l = withSignOf(l, cnf.Lit(index+1))
			}
			lits = append(lits, sat.Lit(l))
		}
		given.AddClause(lits...)
	}
	return given
}

// original undoes compact. The variables that a solver adds in its proof take
// the numbers that the formula leaves free, lowest first.
func (n numbering) original(l cnf.Lit) cnf.Lit {
	if int(l.Var()) <= len(n) {
		return withSignOf(l, n[l.Var()-1])
	}
	rank := int(l.Var()) - len(n)
	takenBelow := sort.Search(len(n), func(i int) bool { return int(n[i])-(i+1) >= rank })
	return withSignOf(l, cnf.Lit(rank+takenBelow))
}

// literals spells the first vars variables of a solver's model in the formula's numbers.
func (n numbering) literals(model sat.Model, vars int) []cnf.Lit {
	lits := make([]cnf.Lit, vars)
	for i := range lits {
		if lits[i] = n.original(cnf.Lit(i + 1)); !model.Holds(sat.Lit(i + 1)) {
			lits[i] = -lits[i]
		}
	}
	return lits
}

func withSignOf(l, v cnf.Lit) cnf.Lit {
	if l < 0 {
		return -v
	}
	return v
}

// rewriteProof turns a proof of t.given into a text proof of t.formula.
func (t *task) rewriteProof() error {
	raw := t.written
	defer raw.clear()
	t.written = spool{memory: raw.memory}
	out := bufio.NewWriter(&t.written)
	steps, err := cnf.NewProofReader(raw.reader(), cnf.From(t.given))
	for err == nil {
		var step *cnf.Step
		step, err = steps.Next()
		// LRAT deletes clauses by their numbers, which DRAT does not have.
		if isLRAT := steps.Format().LRAT; err == nil && (!isLRAT || !t.AsDRAT || !step.Delete) {
			_, err = out.Write(t.numbers.appendStep(out.AvailableBuffer(), step, isLRAT && !t.AsDRAT))
		}
	}
	if _, malformed := errors.AsType[*cnf.SyntaxError](err); malformed {
		return &cnfcheck.Rejection{Reason: err.Error()}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return out.Flush()
}

func (n numbering) appendStep(line []byte, step *cnf.Step, asLRAT bool) []byte {
	number := func(value int64) { line = append(strconv.AppendInt(line, value, 10), ' ') }
	if asLRAT {
		number(max(step.ID, 1)) // a binary deletion has none
	}
	if step.Delete {
		line = append(line, "d "...)
	}
	for _, l := range step.Lits {
		number(int64(n.original(l)))
	}
	if asLRAT {
		if !step.Delete {
			number(0)
		}
		for _, id := range step.Refs {
			number(id)
		}
	}
	return append(line, "0\n"...)
}
