package claimcheck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sudosat/sudosat/problem/claim"
)

// ConfirmRule checks a proof of the CoALS rule for sets of up to size cells. It
// lists the shapes itself, and decides each again by enumeration.
func ConfirmRule(size int, proof claim.RuleProof) error {
	if i := slices.IndexFunc(proof.Shapes, hasCounterexample); i >= 0 {
		return fmt.Errorf("the rule fails for the shape %+v", proof.Shapes[i])
	}
	shapes := 0
	for a := 2; a <= size; a++ { // the cells of the larger set, which has one of its own
		for b := 1; b <= a; b++ {
			for overlap := 1; overlap <= min(b, a-1); overlap++ {
				shapes++
				if shape := (claim.Shape{OnlyA: a - overlap, Overlap: overlap, OnlyB: b - overlap}); !slices.Contains(proof.Shapes, shape) {
					return fmt.Errorf("the shape %+v is left out", shape)
				}
			}
		}
	}
	if proof.Size != size || len(proof.Shapes) != shapes {
		return fmt.Errorf("sets of up to %d cells have %d shapes, not %d of up to %d", size, shapes, len(proof.Shapes), proof.Size)
	}
	flaws := []claim.Flaw{claim.ExtraDigit, claim.NoSharedCell}
	if !slices.EqualFunc(proof.Counterexamples, flaws, func(e claim.RuleCounterexample, f claim.Flaw) bool { return e.Shape.Flaw == f }) {
		return errors.New("each of the two premises needs its counterexample")
	}
	return cmp.Or(ConfirmRuleCounterexample(proof.Counterexamples[0]), ConfirmRuleCounterexample(proof.Counterexamples[1]))
}

// hasCounterexample tries the digits that each set could hold and have as
// candidates. They are named so that the overlap holds the first ones, and the
// rest of A the next. An overlap digit is a candidate of both sets.
func hasCounterexample(shape claim.Shape) bool {
	first := func(n int) claim.Digits { return (1<<n - 1) << 1 }
	a, b := shape.Overlap+shape.OnlyA, shape.Overlap+shape.OnlyB
	for _, ofA := range supersets(first(a), a+spareInA(shape)) {
		for _, heldByB := range supersets(first(shape.Overlap), b) {
			for _, ofB := range supersets(heldByB, b+1) {
				if missing := (ofA | ofB) &^ (first(a) | heldByB); missing&ofA&ofB != 0 && missing.Len() > 1 {
					return true
				}
			}
		}
	}
	return false
}

func supersets(digits claim.Digits, size int) (sets []claim.Digits) {
	for set := digits; set <= claim.AllDigits; set = (set + claim.Digit(1).Set()) | digits {
		if set.Len() == size {
			sets = append(sets, set)
		}
	}
	return sets
}

// spareInA is how many more candidates than cells set A has.
func spareInA(shape claim.Shape) int {
	if shape.Flaw == claim.ExtraDigit {
		return 2
	}
	return 1
}

// ConfirmRuleCounterexample evaluates a counterexample to the CoALS rule: it
// must meet every premise but its flaw, and break the conclusion.
func ConfirmRuleCounterexample(example claim.RuleCounterexample) error {
	shape := example.Shape
	endOfA := shape.OnlyA + shape.Overlap
	cells := endOfA + shape.OnlyB
	if len(example.Candidates) != cells || len(example.Values) != cells {
		return fmt.Errorf("the counterexample does not have %d cells", cells)
	}
	for i, d := range example.Values {
		if !example.Candidates[i].Has(d) {
			return fmt.Errorf("cell %d holds %d, which is no candidate of it", i+1, d)
		}
	}
	digits := func(from, to int) (candidates, held claim.Digits) {
		for i := from; i < to; i++ {
			candidates, held = candidates|example.Candidates[i], held|example.Values[i].Set()
		}
		return candidates, held
	}
	isSet := func(from, to, spare int) bool {
		candidates, held := digits(from, to)
		return held.Len() == to-from && candidates.Len() == to-from+spare
	}
	startOfB := shape.OnlyA
	if shape.Flaw == claim.NoSharedCell {
		startOfB = endOfA
	}
	if !isSet(0, endOfA, spareInA(shape)) || !isSet(startOfB, cells, 1) {
		return errors.New("a set of the counterexample repeats a digit, or has the wrong number of candidates")
	}
	all, held := digits(0, cells)
	overlap, _ := digits(shape.OnlyA, endOfA)
	if missing := all &^ held; missing&overlap == 0 || missing&^overlap == 0 {
		return errors.New("the counterexample obeys the rule")
	}
	return nil
}
