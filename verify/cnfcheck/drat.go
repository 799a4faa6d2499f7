package cnfcheck

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sudosat/sudosat/problem/cnf"
)

// drat checks each lemma by unit propagation over the live clauses.
//
// A literal that propagation gives with nothing assumed is a fact. Facts count
// as unit clauses that no deletion removes, which is sound, since each was
// implied when it was found and RAT steps take them into account.
type drat struct {
	propagator
	refuted bool  // the facts conflict, so every lemma follows
	full    bool  // a clause did not fit, so no lemma can be judged
	scratch []lit // the clause of the current step
}

func (c *drat) load(f *cnf.Formula) *drat {
	c.reset(f)
	c.refuted, c.full = false, false
	for clause := range f.Clauses() {
		c.insert(c.encodeStep(clause))
	}
	return c
}

func (c *drat) encodeStep(clause []cnf.Lit) []lit {
	c.scratch = c.encodeClause(c.scratch[:0], clause)
	c.grow()
	return c.scratch
}

func (c *drat) insert(clause []lit) {
	if c.full = c.full || !c.fits(clause); !c.full && !c.refuted {
		c.refuted = !c.attach(clause)
	}
}

func (c *drat) add(step *cnf.Step) (byRAT bool, err error) {
	lemma := c.encodeStep(step.Lits)
	if c.refuted {
		return false, nil
	}
	if c.full {
		return false, errFull
	}
	c.cool()
	facts := len(c.trail)
	if byRAT = !c.conflictsWhenFalse(lemma, noLit); byRAT {
		err = c.checkRAT(lemma, facts)
	}
	c.backtrack(facts)
	if err == nil {
		c.insert(lemma)
	}
	return byRAT, err
}

func (c *drat) remove(step *cnf.Step) (removed, absent int) {
	if c.refuted || c.detach(c.encodeStep(step.Lits)) {
		return 1, 0
	}
	return 0, 1
}

// conflictsWhenFalse makes the literals of clause false, all but spared, and
// reports whether unit propagation then reaches a conflict.
func (c *drat) conflictsWhenFalse(clause []lit, spared lit) bool {
	if !c.falsify(clause, spared) {
		return true
	}
	start := len(c.trail)
	conflict := c.propagate()
	if conflict != noRef {
		c.warm(conflict, start)
	}
	return conflict != noRef
}

var (
	errNotRUP = errors.New("does not follow by unit propagation")
	errFull   = errors.New("the proof cannot be checked: its live clauses take more than 16 GB")
)

// checkRAT demands a conflict from each clause that holds the negation of the
// lemma's first literal, once that clause's other literals are false too. The
// lemma's own literals are false already.
func (c *drat) checkRAT(lemma []lit, facts int) error {
	if len(lemma) == 0 {
		return errNotRUP
	}
	negated, shared := lemma[0].not(), len(c.trail)
	if !slices.Contains(c.trail[facts:], negated) {
		return c.notRAT([]lit{negated}) // a fact, whose case adds nothing to what has failed
	}
	for _, r := range c.holding(negated) {
		if !c.conflictsWhenFalse(c.lits(r), negated) {
			return c.notRAT(c.lits(r))
		}
		c.backtrack(shared)
	}
	return nil
}

func (c *drat) notRAT(clause []lit) error {
	return fmt.Errorf("%w, and RAT on its first literal fails for the clause %s", errNotRUP, c.describe(clause))
}
