package notation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sudosat/sudosat/problem/claim"
)

var (
	niceLink     = pattern(`^(?:=\s*([1-9])\s*=|-\s*([1-9])\s*-)`)
	outerLinkIn  = pattern(`^-?[1-9]\s?[-=]`)
	outerLinkOut = pattern(`^[-=]\s?[1-9](?:-\s|=\s|[-=]$)?`)
	danglingSign = pattern(`^[-=]\s*(?:$|[,;.]|` + arrowSign + `)`)
)

// hop is a link of nice-loop notation, which carries its digit: =5= or -5-.
type hop struct {
	digit  claim.Digits
	strong bool
}

// niceLoop is a chain as HoDoKu writes it. hops[i] leads from stops[i] to stops[i+1].
type niceLoop struct {
	stops []claim.Cells
	hops  []hop
	// places[i] is where hops[i] is written, and the last one is where the chain ends.
	places []scanner
	// in and out are the half links at the two ends, as in "9- ... -9", or zero.
	in, out hop
}

func hopOf(text string) hop {
	return hop{digitsOf(text), strings.Contains(text, "=")}
}

func parseNiceLoop(s *scanner) (claim.Chain, *SyntaxError) {
	var loop niceLoop
	if in := s.take(outerLinkIn); in != nil {
		loop.in = hopOf(in[0])
	}
	for {
		s.accept(nodeComment)
		stop, err := s.nodeCells()
		if err != nil {
			return claim.Chain{}, err
		}
		s.accept(nodeMark)
		loop.stops, loop.places = append(loop.stops, stop), append(loop.places, *s)
		next := *s
		sign := next.take(niceLink)
		if sign == nil || next.rest() == "" || next.sees(arrow) || next.rest()[0] == '>' {
			break
		}
		*s = next
		loop.hops = append(loop.hops, hopOf(sign[0]))
	}
	if len(loop.hops) == 0 {
		return claim.Chain{}, s.fail("expected a link with its digit, such as =5= or -5-")
	}
	if out := s.take(outerLinkOut); out != nil {
		loop.out = hopOf(out[0])
	} else if loop.closed() && !s.sees(arrow) && s.sees(danglingSign) {
		s.accept(linkSign)
	}
	return loop.chain()
}

func (l niceLoop) closed() bool { return l.stops[0] == l.stops[len(l.stops)-1] }

// chain inserts a link inside each stop at which the digit changes. Between a
// weak and a strong link there is no room for one: in "-3- ALS =1= r3c8" the set
// without its 3 forces the cell, which is the one link (3)ALS = (1)r3c8.
func (l niceLoop) chain() (claim.Chain, *SyntaxError) {
	first, last := l.hops[0], l.hops[len(l.hops)-1]
	if l.closed() {
		if l.in.digit == last.digit && l.out.digit == first.digit {
			l.in, l.out = hop{}, hop{} // they only repeat the join
		}
		if l.in == (hop{}) && !first.strong && !last.strong && first.digit != last.digit {
			l.in = last // the loop closes through a bivalue cell
		}
	}
	digit := first.digit
	if l.in != (hop{}) {
		digit = l.in.digit
	}
	chain := claim.Chain{Nodes: []claim.Node{{Digits: digit, Cells: l.stops[0]}}}
	var err *SyntaxError // of the first link that does not alternate
	extend := func(strong bool, node claim.Node, at scanner) {
		err = cmp.Or(err, link(&chain, strong, at))
		chain.Nodes = append(chain.Nodes, node)
	}
	// turn goes on to the digit with which h leaves a stop, unless the chain is there already.
	turn := func(h hop, stop int) {
		if node := (claim.Node{Digits: h.digit, Cells: l.stops[stop]}); node != chain.Nodes[len(chain.Nodes)-1] {
			extend(!h.strong, node, l.places[stop])
		}
	}
	for i, h := range l.hops {
		switch forces := i > 0 && l.stops[i].Len() > 1 && l.hops[i-1].strong != h.strong; {
		case !forces:
			turn(h, i)
		case !h.strong:
			chain.Nodes[len(chain.Nodes)-1].Digits = h.digit
		}
		extend(h.strong, claim.Node{Digits: h.digit, Cells: l.stops[i+1]}, l.places[i])
	}
	if l.out != (hop{}) {
		turn(l.out, len(l.hops))
	}
	return closeLoop(chain), err
}

var remotePair = pattern(`remote pairs?: ?([1-9]/[1-9])`)

// splitRemotePair makes a chain for each eliminated digit of HoDoKu's
// "Remote Pair: 7/8 r4c7 -8- r7c7 -7- ...". Any other draft stays as it is.
func (d draft) splitRemotePair() []draft {
	label, nodes := remotePair().FindStringSubmatch(lower(d.text)), d.chain.Nodes
	if label == nil || d.err != nil || len(d.items) == 0 || !d.chain.WeakFirst || len(nodes)%2 == 1 {
		return []draft{d}
	}
	pair := digitsOf(label[1])
	partner := func(n claim.Node) claim.Node {
		if n.Digits != pair && n.Digits&^pair == 0 {
			n.Digits ^= pair
		}
		return n
	}
	written := slices.Concat([]claim.Node{partner(nodes[0])}, nodes, []claim.Node{partner(nodes[len(nodes)-1])})
	mirrored := make([]claim.Node, len(written))
	for i, node := range written {
		mirrored[i] = partner(node)
	}
	halves := []draft{d, d}
	halves[0].chain, halves[0].items = claim.Chain{Nodes: written}, nil
	halves[1].chain, halves[1].items = claim.Chain{Nodes: mirrored}, nil
	for _, it := range d.items {
		second := it.digits & mirrored[0].Digits
		for i, digits := range []claim.Digits{it.digits &^ second, second} {
			if digits != 0 {
				halves[i].items = append(halves[i].items, item{it.cells, digits, it.placed})
			}
		}
	}
	return slices.DeleteFunc(halves, func(half draft) bool { return half.items == nil })
}
