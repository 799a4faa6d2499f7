package cnfcheck

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sudosat/sudosat/problem/cnf"
)

// restless cools and compacts at random steps, as otherwise only a long proof does.
type restless struct {
	*drat
	rng *rand.Rand
}

func (c restless) add(step *cnf.Step) (byRAT bool, err error) {
	if c.rng.IntN(4) == 0 {
		c.conflicts = math.MaxInt32
	}
	return c.drat.add(step)
}

func (c restless) remove(step *cnf.Step) (removed, absent int) {
	if c.rng.IntN(4) == 0 {
		c.garbage = math.MaxInt32 / 2
	}
	return c.drat.remove(step)
}

// RestlessDRAT lends restless to the tests outside the package.
func RestlessDRAT(ctx context.Context, rng *rand.Rand, f *cnf.Formula, proof []byte) (Report, error) {
	return replay(ctx, restless{new(drat).load(f), rng}, f, cnf.NewDRATReader(proof))
}

func TestADeletionSparesOtherClausesWithItsHash(t *testing.T) {
	var f cnf.Formula
	for _, clause := range [][]cnf.Lit{{1, 2, 3}, {1, 2}, {1, 2, -3}, {1, 2, 3, 4}} {
		f.AddClause(clause...)
	}
	c, step := new(drat).load(&f), &cnf.Step{Lits: []cnf.Lit{3, 1, 2}}
	key := hash(c.encodeStep(step.Lits))
	c.byHash = map[uint64][]ref{}
	for r := range c.live() {
		c.byHash[key] = append(c.byHash[key], r)
	}
	for _, want := range []int{1, 0} {
		removed, _ := c.remove(step)
		left := ""
		for r := range c.live() {
			left += c.describe(c.lits(r))
		}
		if removed != want || left != "(1 2)(1 2 -3)(1 2 3 4)" {
			t.Errorf("removed %d, want %d, and left %s", removed, want, left)
		}
	}
}

// The clause that did not fit may be the one on which a RAT step fails.
func TestAFullStoreAcceptsNoLemmaUntilTheNextFormula(t *testing.T) {
	var f cnf.Formula
	c, unit := new(drat).load(&f), &cnf.Step{Lits: []cnf.Lit{1}}
	c.full = true
	c.insert(c.encodeStep([]cnf.Lit{2, 3}))
	if _, err := c.add(unit); err == nil {
		t.Error("accepted a lemma")
	}
	if _, err := c.load(&f).add(unit); err != nil {
		t.Errorf("with the next formula: got %v", err)
	}
}
