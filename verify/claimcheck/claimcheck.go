// Package claimcheck confirms the result of checking a claim, without SAT. It
// decides each link and each elimination again by enumerating the cells that
// they name, and evaluates each counterexample.
package claimcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudosat/sudosat/problem/claim"
)

// Confirm returns nil if the result is right in every part: its verdict, its
// first failure and counterexample, its eliminations and its repairs. An error
// other than ErrTooLarge or ctx's says what is wrong.
func Confirm(ctx context.Context, board *claim.Board, result claim.Result) error {
	if result.Verdict == claim.Unsupported {
		return nil // it asserts nothing
	}
	if c := result.Claim; c.Unsupported != "" || c.Mentioned != "" && result.Verdict != claim.Valid {
		return fmt.Errorf("the claim is called %v, but may rest on %s", result.Verdict, cmp.Or(c.Unsupported, c.Mentioned))
	}
	if err := result.Claim.Validate(board); err != nil {
		return err
	}
	j := judge{searcher{ctx: ctx, board: board}, map[claim.Node]bool{}}
	err := j.confirm(result)
	for _, repair := range result.Repairs {
		if err == nil && (repair.Claim.Unsupported != "" || repair.Claim.Validate(board) != nil || !j.isValid(repair.Claim)) {
			err = fmt.Errorf("the repair %v is not valid", repair.Claim)
		}
	}
	return cmp.Or(j.err, err)
}

// step names a link by its number, or else a target. The zero value is no step.
type step struct {
	link   int
	target claim.Candidate
}

func (s step) String() string {
	switch {
	case s.link > 0:
		return fmt.Sprintf("link %d", s.link)
	case s.target.Digit > 0:
		return s.target.String()
	}
	return "none"
}

// firstFailure also returns the readings under which all links hold.
func (j *judge) firstFailure(c claim.Claim) (step, []claim.Chain) {
	ways, link := j.readings(c.Chain)
	if link > 0 {
		return step{link: link}, nil
	}
	serving := slices.Clone(ways)
	for _, target := range c.Targets {
		serving = slices.DeleteFunc(serving, func(way claim.Chain) bool { return !j.falls(way, target) })
		if len(serving) == 0 {
			return step{target: target}, ways
		}
	}
	return step{}, ways
}

func (j *judge) isValid(c claim.Claim) bool {
	failure, _ := j.firstFailure(c)
	return failure == step{}
}

func (j *judge) confirm(result claim.Result) error {
	reported, verdict := step{}, claim.Valid
	if result.Failure != nil {
		reported, verdict = step{result.Failure.Link, result.Failure.Target}, claim.Invalid
	}
	found, ways := j.firstFailure(result.Claim)
	if found != reported || verdict != result.Verdict || (found == step{}) != (verdict == claim.Valid) {
		return fmt.Errorf("the claim is called %v with failing step %v, but enumeration finds failing step %v", result.Verdict, reported, found)
	}
	if err := j.confirmReading(result, found); err != nil {
		return err
	}
	if result.Failure != nil && !j.breaks(result.Chain, result.Failure) {
		return fmt.Errorf("%q is no counterexample to %v", result.Failure.Counterexample, found)
	}
	return j.confirmEliminations(result, ways)
}

// confirmReading checks that the chain shown is the one claimed, read so that
// every step before the failing one holds.
func (j *judge) confirmReading(result claim.Result, failing step) error {
	claimed, shown := result.Claim.Chain, result.Chain
	reads := func(typed, read claim.Node) bool {
		if isBareRun(typed) {
			typed.Reading = read.Reading
		}
		return typed == read
	}
	if shown.WeakFirst != claimed.WeakFirst || shown.Loop != claimed.Loop || !slices.EqualFunc(claimed.Nodes, shown.Nodes, reads) {
		return fmt.Errorf("%v is no reading of the chain", shown)
	}
	for i, link := range links(shown) {
		if i+1 == failing.link {
			return nil
		}
		if !j.impossible(j.breaking(shown, link)) {
			return fmt.Errorf("link %d of %v does not hold", i+1, shown)
		}
	}
	for _, target := range result.Claim.Targets {
		if target == failing.target {
			return nil
		}
		if !j.falls(shown, target) {
			return fmt.Errorf("%v does not follow from %v", target, shown)
		}
	}
	return nil
}

// breaks evaluates a counterexample.
func (j *judge) breaks(chain claim.Chain, failure *claim.Failure) bool {
	var q question
	switch nodes := core(chain); {
	case failure.Link > 0:
		q = j.breaking(chain, links(chain)[failure.Link-1])
	case len(nodes) == 0:
		q = j.amongTags(failure.Target)
	case failure.End == nodes[0] || failure.End == nodes[len(nodes)-1]:
		q = together(failure.End, failure.Target)
	default:
		return false
	}
	return q.answeredBy(j.board, &failure.Counterexample)
}

// confirmEliminations checks that the list holds what follows, and nothing else.
func (j *judge) confirmEliminations(result claim.Result, ways []claim.Chain) error {
	listed := map[claim.Candidate]bool{}
	for _, e := range result.Eliminations {
		listed[e.Candidate] = true
		isCandidate := e.Candidate.Cell < claim.NumCells && j.board.Candidates[e.Candidate.Cell].Has(e.Candidate.Digit)
		if !isCandidate || !slices.ContainsFunc(ways, func(way claim.Chain) bool { return j.follows(way, e) }) {
			return fmt.Errorf("%v does not follow by the rule of the %v", e.Candidate, e.Rule)
		}
	}
	for cell := range claim.AllCells().All() {
		for d := range j.board.Candidates[cell].All() {
			target := claim.Candidate{Cell: cell, Digit: d}
			tried := len(result.Chain.Nodes) > 0 || slices.Contains(result.Claim.Targets, target)
			if tried && !listed[target] && slices.ContainsFunc(ways, func(way claim.Chain) bool { return j.falls(way, target) }) {
				return fmt.Errorf("%v follows, but is not listed", target)
			}
		}
	}
	return nil
}

// ConfirmSolution checks a solution of the whole board or, given nil, that
// there is none. Its errors are those of Confirm.
func ConfirmSolution(ctx context.Context, board *claim.Board, solution *claim.Assignment) error {
	whole := question{scope: claim.AllCells()}
	if solution != nil {
		if !whole.answeredBy(board, solution) {
			return errors.New("the solution of the pencil marks breaks the rules")
		}
		return nil
	}
	for _, house := range &houses {
		whole.wants = append(whole.wants, want{claim.Node{Digits: claim.AllDigits, Reading: claim.And, Cells: house}, true})
	}
	s := searcher{ctx: ctx, board: board}
	if !s.impossible(whole) {
		return errors.New("the pencil marks are called unsolvable, but have a solution")
	}
	return s.err
}
