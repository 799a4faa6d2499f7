package claimreport

import (
	"fmt"

	"github.com/sudosat/sudosat/problem/claim"
)

// whyLinkFails points at the usual cause of a link that fails, if it is one of a few.
func whyLinkFails(board *claim.Board, result claim.Result) string {
	link := result.Chain.Links()[result.Failure.Link-1]
	a, b := result.Chain.Nodes[link.From], result.Chain.Nodes[link.To]
	for _, node := range []claim.Node{a, b} {
		if absent := node.Digits &^ board.DigitsIn(node.Cells); absent != 0 {
			return fmt.Sprintf("%v has no candidate %s", node.Cells, list(absent, "or"))
		}
	}
	if link.Strong {
		return whyNotStrong(board, a, b)
	}
	// The link before may hold only because a bare run was given the weaker reading.
	if typed := result.Claim.Chain.Nodes[link.From]; link.From > 0 && typed.Ambiguous() && a.Reading == claim.Or {
		words := fmt.Sprintf("link %d holds only if %v means %s", link.From, typed.Digits, list(typed.Digits, "or"))
		typed.Reading = claim.And
		if cause := whyNotStrong(board, result.Chain.Nodes[link.From-1], typed); cause != "" {
			words += ", since " + cause
		}
		return words
	}
	return whyNotWeak(a, b, &result.Failure.Counterexample)
}

func whyNotStrong(board *claim.Board, a, b claim.Node) string {
	cells := a.Cells.Union(b.Cells)
	house, inOneHouse := houseOf(cells)
	oneDigit := a.Digits == b.Digits && a.Digits.Len() == 1
	switch digits := board.DigitsIn(cells); {
	case cells.Len() == 1:
		return fmt.Sprintf("%v has the candidates %v", cells, digits)
	case oneDigit && !inOneHouse:
		return fmt.Sprintf("%v and %v share no house", a.Cells, b.Cells)
	case oneDigit:
		return fmt.Sprintf("%v also has candidate %v in %v", house, a.Digits, board.Places(a.Digits.First()).Intersect(house.Cells()).Minus(cells))
	case a.Cells != b.Cells:
	case inOneHouse && digits.Len() > cells.Len()+1:
		return fmt.Sprintf("%v is no ALS: its %d cells have the %d digits %v", cells, cells.Len(), digits.Len(), digits)
	case a.Digits&b.Digits != 0:
		return fmt.Sprintf("both sides need the %s", list(a.Digits&b.Digits, "and"))
	case !inOneHouse:
		return fmt.Sprintf("%v lies in no one house, and is not two ALSs whose overlap has the digits of one side", cells)
	}
	return ""
}

func whyNotWeak(a, b claim.Node, filled *claim.Assignment) string {
	shared := a.Digits & b.Digits
	if shared == 0 {
		return "the nodes have no digit in common"
	}
	for first := range a.Cells.All() {
		for second := range b.Cells.All() {
			switch d := filled[first]; {
			case !shared.Has(d) || filled[second] != d:
			case first == second:
				return fmt.Sprintf("the %d in %v belongs to both nodes", d, first)
			default:
				return fmt.Sprintf("the %d in %v does not see the %d in %v", d, first, d, second)
			}
		}
	}
	return ""
}

// whyTargetStands says how the counterexample makes an end true beside the target.
func whyTargetStands(chain claim.Chain, f *claim.Failure) string {
	words := fmt.Sprintf("the end %v leaves room for %v=%d", f.End, f.Target.Cell, f.Target.Digit)
	if f.End.Digits.Has(f.Target.Digit) && !f.End.Cells.Has(f.Target.Cell) {
		for cell := range f.End.Cells.All() {
			if f.Counterexample[cell] == f.Target.Digit {
				words += fmt.Sprintf(", which does not see the %d in %v", f.Target.Digit, cell)
				break
			}
		}
	}
	if len(chain.Nodes) == 2 && chain.Nodes[0].Cells == chain.Nodes[1].Cells {
		words += "; that side empties no other cell either"
	}
	return words
}
