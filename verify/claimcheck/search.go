package claimcheck

import (
	"context"
	"errors"

	"github.com/sudosat/sudosat/problem/claim"
)

// maxSteps is the number of partial assignments that one call may visit.
const maxSteps = 5_000_000

// ErrTooLarge marks a result that could not be confirmed within the limit on
// enumeration. It says nothing against the result.
var ErrTooLarge = errors.New("enumerating its cells takes more than 5,000,000 steps")

// want asks that a node be true, or false.
type want struct {
	node  claim.Node
	truth bool
}

// question asks for an assignment of the scope that meets every want.
type question struct {
	scope claim.Cells
	wants []want
}

// ask returns the question whose scope is the cells of the wants.
func ask(wants ...want) question {
	q := question{wants: wants}
	for _, w := range wants {
		q.scope = q.scope.Union(w.node.Cells)
	}
	return q
}

// withHouseFacts adds that a house holds each digit whose places all lie in the scope.
func (q question) withHouseFacts(board *claim.Board) question {
	for _, house := range &houses {
		inside := house.Intersect(q.scope)
		if digits := candidatesIn(board, inside) &^ candidatesIn(board, house.Minus(inside)); digits != 0 {
			q.wants = append(q.wants, want{claim.Node{Digits: digits, Reading: claim.And, Cells: inside}, true})
		}
	}
	return q
}

// options holds the digits that each cell may still take.
type options = [claim.NumCells]claim.Digits

// possible reports whether w can still be met. It is exact once each cell has one option.
func (w want) possible(left *options) bool {
	var held claim.Digits // at most, for a true node; at least, for a false one
	for cell := range w.node.Cells.All() {
		if w.truth || left[cell].Len() == 1 {
			held |= left[cell]
		}
	}
	if w.node.Reading == claim.And {
		return (w.node.Digits&^held == 0) == w.truth
	}
	return (w.node.Digits&held != 0) == w.truth
}

// narrow drops the options that break w all by themselves.
func (w want) narrow(left *options) {
	for cell := range w.node.Cells.All() {
		switch {
		case w.truth && w.node.Cells.Len() == 1:
			left[cell] &= w.node.Digits
		case !w.truth && (w.node.Reading != claim.And || w.node.Digits.Len() == 1):
			left[cell] &^= w.node.Digits
		}
	}
}

func (q question) possible(left *options) bool {
	for _, w := range q.wants {
		if !w.possible(left) {
			return false
		}
	}
	return true
}

// answeredBy evaluates an assignment: it must fill the scope and nothing else,
// from the candidates, without a clash, and meet every want.
func (q question) answeredBy(board *claim.Board, filled *claim.Assignment) bool {
	var chosen options
	for cell := range claim.AllCells().All() {
		d := filled[cell]
		if !q.scope.Has(cell) && d == 0 {
			continue
		}
		if !q.scope.Has(cell) || !board.Candidates[cell].Has(d) {
			return false
		}
		for peer := range peers(cell).All() {
			if filled[peer] == d {
				return false
			}
		}
		chosen[cell] = d.Set()
	}
	return q.possible(&chosen)
}

// searcher enumerates assignments. Once err is set, its answers mean nothing.
type searcher struct {
	ctx   context.Context
	board *claim.Board
	steps int
	err   error
}

// impossible reports whether no assignment answers the question.
func (s *searcher) impossible(q question) bool {
	left := s.board.Candidates
	for _, w := range q.wants {
		w.narrow(&left)
	}
	return !s.fill(q, q.scope, &left)
}

// fill tries each option of the open cell that has the fewest.
func (s *searcher) fill(q question, open claim.Cells, left *options) bool {
	if s.exhausted() || !q.possible(left) {
		return false
	}
	if open.Empty() {
		return true
	}
	next := open.First()
	for cell := range open.All() {
		if left[cell].Len() < left[next].Len() {
			next = cell
		}
	}
	open = open.Minus(next.Set())
	for d := range left[next].All() {
		after := *left
		after[next] = d.Set()
		for cell := range open.Intersect(peers(next)).All() {
			after[cell] &^= d.Set()
		}
		if s.fill(q, open, &after) {
			return true
		}
	}
	return false
}

func (s *searcher) exhausted() bool {
	s.steps++
	switch {
	case s.err != nil:
	case s.steps > maxSteps:
		s.err = ErrTooLarge
	case s.steps%4096 == 0:
		s.err = s.ctx.Err()
	}
	return s.err != nil
}
