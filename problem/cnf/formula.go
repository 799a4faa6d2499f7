// Package cnf holds a plain CNF problem and reads the files that go with one:
// DIMACS formulas, competition-format models, and DRAT and LRAT proofs.
package cnf

import (
	"iter"
	"math"
)

// Lit is a literal as DIMACS writes it: a variable's number from 1, negative
// for its negation.
type Lit int32

// maxVar is the largest variable that a Lit can hold.
const maxVar = math.MaxInt32

// Var returns the positive literal of l's variable.
func (l Lit) Var() Lit { return max(l, -l) }

// Formula is a list of clauses, kept exactly as given: LRAT numbers them by
// position. The zero value is empty and ready.
type Formula struct {
	vars Lit
	lits []Lit
	ends []int // where each clause ends in lits
}

// From copies a formula of another type, such as the builder sat.CNF.
func From[L ~int32](source interface {
	NumVars() int
	Clauses() iter.Seq[[]L]
},
) *Formula {
	f := &Formula{vars: Lit(source.NumVars())}
	for clause := range source.Clauses() {
		for _, l := range clause {
			f.lits = append(f.lits, Lit(l))
		}
		f.ends = append(f.ends, len(f.lits))
	}
	return f
}

// AddClause appends the disjunction of lits, none of which may be 0.
func (f *Formula) AddClause(lits ...Lit) {
	for _, l := range lits {
		f.vars = max(f.vars, l.Var())
	}
	f.lits = append(f.lits, lits...)
	f.ends = append(f.ends, len(f.lits))
}

// NumVars returns the largest variable that a clause or the header names. It
// can be huge in a tiny formula, so size no table by it alone.
func (f *Formula) NumVars() int { return int(f.vars) }

// NumClauses returns the number of clauses.
func (f *Formula) NumClauses() int { return len(f.ends) }

// NumLits returns the total length of the clauses.
func (f *Formula) NumLits() int { return len(f.lits) }

// Clauses yields the clauses in order. Callers must not change them.
func (f *Formula) Clauses() iter.Seq[[]Lit] {
	return func(yield func([]Lit) bool) {
		start := 0
		for _, end := range f.ends {
			if !yield(f.lits[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// Reset empties f and keeps its memory for the next formula.
func (f *Formula) Reset() {
	*f = Formula{lits: f.lits[:0], ends: f.ends[:0]}
}
