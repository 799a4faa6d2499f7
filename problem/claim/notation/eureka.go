package notation

import (
	"strings"

	"github.com/sudosat/sudosat/problem/claim"
)

// comment matches the names that writers give to a node, such as "ALS:" or "hp".
const comment = `(?:a{0,2}(?:ls|hs|ns|[nh][ptq])|coals|gr(?:ou)?p|eri?)`

var (
	linkSign    = pattern(`^(?:=+|-+)`)
	nodeComment = pattern(`^` + comment + `\s*:?`)
	nodeMark    = pattern(`^(?:[#@']+|\(` + comment + `\)|\{[1-9, ]+\})`)
	digitRun    = pattern(`^\{?[1-9](?:(?:\s*(?:[&|v,+/']|or|and)\s*|[{}])?[1-9])*\}?`)
	chainDigit  = pattern(`^(?:\(\s*([1-9])\s*\)|([1-9]))\s*:`)
	opener      = pattern(`^\(`)
	closer      = pattern(`^\)`)
	digitsAhead = pattern(`^(?:\(\s*)*(?:` + comment + `\s*:?\s*)?\{?\d`)
	digitsAfter = pattern(`^\(+[1-9]`)
	loopWord    = pattern(`^[(\[]?(?:continuous\s+)?(?:nice\s+|aic\s+)?(?:loop|ring|cycle)\b[)\]]?`)
	proseToEnd  = pattern(`^[a-z']+ [a-z ,.']+$`)
)

// link checks that a link from the chain's last node keeps the links
// alternating; the first link sets their order. Its sign lies ahead of at.
func link(chain *claim.Chain, strong bool, at scanner) *SyntaxError {
	switch strongIsDue := (len(chain.Nodes)%2 == 1) != chain.WeakFirst; {
	case len(chain.Nodes) == 1:
		chain.WeakFirst = !strong
	case strong && !strongIsDue:
		return at.fail("the links do not alternate: this is the second strong link in a row")
	case !strong && strongIsDue:
		return at.fail("the links do not alternate: this is the second weak link in a row")
	}
	return nil
}

// closeLoop turns a chain that comes back to its first node, or to its first
// link, into a loop.
func closeLoop(chain claim.Chain) claim.Chain {
	nodes, n := chain.Nodes, len(chain.Nodes)
	switch {
	case chain.WeakFirst || chain.Loop:
	case n > 2 && n%2 == 1 && nodes[n-1] == nodes[0]:
		return claim.Chain{Nodes: nodes[:n-1], Loop: true}
	case n > 2 && n%2 == 0 && nodes[n-2] == nodes[0] && nodes[n-1] == nodes[1]:
		return claim.Chain{Nodes: nodes[:n-2], Loop: true}
	}
	return chain
}

// eurekaParser reads a chain in Eureka notation.
type eurekaParser struct {
	*scanner
	chain claim.Chain
	// inherited holds the digits for a node that is written without any.
	inherited claim.Node
}

func parseEureka(s *scanner) (claim.Chain, *SyntaxError) {
	p := eurekaParser{scanner: s}
	if prefix := s.take(chainDigit); prefix != nil {
		p.inherited.Digits = digitsOf(prefix[0])
	}
	for more := true; more; {
		err := p.term()
		if err == nil {
			more, err = p.linkOnward()
		}
		if err != nil {
			return claim.Chain{}, err
		}
	}
	if len(p.chain.Nodes) < 2 {
		return claim.Chain{}, s.fail(`expected a link: "=" or "-"`)
	}
	return closeLoop(p.chain), nil
}

// linkOnward reads what follows a term, and reports whether another term is due.
func (p *eurekaParser) linkOnward() (bool, *SyntaxError) {
	before := *p.scanner
	if p.sees(arrow) || !p.sees(linkSign) {
		return false, nil
	}
	strong := p.take(linkSign)[0][0] == '='
	isLoop := p.accept(loopWord)
	nodes := p.chain.Nodes
	switch {
	case !isLoop && !strong && p.sees(proseToEnd):
		return false, nil
	case isLoop && len(nodes) > 2 && len(nodes)%2 == 1 && nodes[0] == nodes[len(nodes)-1]:
		return false, nil // the chain has come back to its first node already
	}
	if err := link(&p.chain, strong, before); err != nil || !isLoop {
		return true, err
	}
	switch {
	case strong != p.chain.WeakFirst:
		return false, before.fail("the links do not alternate: the loop would close with the kind of link that it starts with")
	case strong:
		p.chain.Nodes = append(p.chain.Nodes, nodes[0])
	default:
		p.chain.Loop = true
	}
	return false, nil
}

// term reads one cell list with its digits: a node, or several linked nodes.
func (p *eurekaParser) term() (err *SyntaxError) {
	start, first := *p.scanner, len(p.chain.Nodes)
	p.accept(nodeComment)
	if p.sees(digitsAhead) {
		if err := p.linkedRuns(0); err != nil {
			return err
		}
		p.accept(nodeComment)
	} else if !p.sees(cellsAhead) {
		return p.fail(`expected a node, such as (5)r1c2, or the word "loop"`)
	}
	cells, err := p.nodeCells()
	if err != nil {
		return err
	}
	if len(p.chain.Nodes) == first && digitsAfter().MatchString(p.rest()) {
		if err := p.bracketOrRun(0); err != nil {
			return err
		}
	}
	p.accept(nodeMark)
	if len(p.chain.Nodes) == first {
		if p.inherited.Digits == 0 {
			return start.fail("the first node needs its digit, as in (5)r1c2")
		}
		p.chain.Nodes = append(p.chain.Nodes, p.inherited)
	}
	for i := first; i < len(p.chain.Nodes); i++ {
		p.chain.Nodes[i].Cells = cells
	}
	p.inherited = p.chain.Nodes[len(p.chain.Nodes)-1]
	return nil
}

const deepestBracket = 3

// linkedRuns reads runs of digits with the links between them, as in
// "(1&2) = 3", and adds a node for each run.
func (p *eurekaParser) linkedRuns(depth int) *SyntaxError {
	for {
		if err := p.bracketOrRun(depth); err != nil {
			return err
		}
		// Outside brackets, the dash in "Step 1 - 5r1c2" is no link.
		if !p.sees(linkSign) || depth == 0 && strings.HasPrefix(p.rest(), " -") {
			return nil
		}
		before := *p.scanner
		if err := link(&p.chain, p.take(linkSign)[0][0] == '=', before); err != nil {
			return err
		}
	}
}

func (p *eurekaParser) bracketOrRun(depth int) *SyntaxError {
	if depth == deepestBracket || !p.accept(opener) {
		return p.run()
	}
	if err := p.linkedRuns(depth + 1); err != nil {
		return err
	}
	if !p.accept(closer) {
		return p.fail(`expected a digit from 1 to 9, a link or ")"`)
	}
	return nil
}

var (
	andSign       = pattern(`[&+]|and`)
	orSign        = pattern(`[|v]|or`)
	adjacentDigit = pattern(`\d[{}',]?\d`)
)

func (p *eurekaParser) run() *SyntaxError {
	p.accept(nodeComment)
	start := *p.scanner
	match := p.take(digitRun)
	if match == nil {
		return p.fail("expected a digit from 1 to 9")
	}
	node := claim.Node{Digits: digitsOf(match[0])}
	switch and, or := andSign().MatchString(match[0]), orSign().MatchString(match[0]); {
	case or && (and || adjacentDigit().MatchString(match[0])):
		return start.fail("these digits mix AND with OR: join all of them with & or all with v")
	case and:
		node.Reading = claim.And
	case or:
		node.Reading = claim.Or
	}
	p.chain.Nodes = append(p.chain.Nodes, node)
	return nil
}
