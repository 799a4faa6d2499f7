package claimcheck

import (
	"slices"

	"github.com/sudosat/sudosat/problem/claim"
)

// judge applies the rules of the notation by enumeration.
type judge struct {
	searcher
	dead map[claim.Node]bool
}

// breaking asks for a strong link's nodes to be both false, or a weak link's to be both true.
func (j *judge) breaking(chain claim.Chain, link claim.Link) question {
	a, b := chain.Nodes[link.From], chain.Nodes[link.To]
	if link.Strong {
		return ask(want{a, false}, want{b, false}).withHouseFacts(j.board)
	}
	return ask(want{a, true}, want{b, true})
}

// readings returns each way to read the chain under which all links hold, or
// else the number of the first link that leaves none.
func (j *judge) readings(chain claim.Chain) (ways []claim.Chain, failing int) {
	ways = []claim.Chain{chain}
	for i, link := range links(chain) {
		ways = branch(branch(ways, link.From), link.To)
		ways = slices.DeleteFunc(ways, func(way claim.Chain) bool { return !j.impossible(j.breaking(way, link)) })
		if len(ways) == 0 || j.err != nil {
			return nil, i + 1
		}
	}
	return ways, 0
}

// branch reads a bare run both ways.
func branch(ways []claim.Chain, node int) []claim.Chain {
	if !isBareRun(ways[0].Nodes[node]) {
		return ways
	}
	var more []claim.Chain
	for _, way := range ways {
		for _, reading := range []claim.Reading{claim.And, claim.Or} {
			way.Nodes = slices.Clone(way.Nodes)
			way.Nodes[node].Reading = reading
			more = append(more, way)
		}
	}
	return more
}

// falls reports whether any rule eliminates the target.
func (j *judge) falls(chain claim.Chain, target claim.Candidate) bool {
	return j.byTags(chain, target) || j.byEnds(chain, target, j.isDead) || j.byLoop(chain, target)
}

// follows reports whether an elimination holds for the reason that it gives.
func (j *judge) follows(chain claim.Chain, e claim.Elimination) bool {
	isListed := func(side claim.Node) bool {
		return slices.ContainsFunc(e.Dead, func(d claim.DeadSide) bool { return d.Side == side })
	}
	return !slices.ContainsFunc(e.Dead, func(d claim.DeadSide) bool { return !j.kills(d.Killer, d.Side) }) &&
		(e.Rule == claim.ByTags && j.byTags(chain, e.Candidate) ||
			e.Rule == claim.ByLoop && j.byLoop(chain, e.Candidate) ||
			e.Rule == claim.ByEnds && j.byEnds(chain, e.Candidate, isListed))
}

func (j *judge) amongTags(target claim.Candidate) question {
	q := ask(isTrue(target))
	q.scope = q.scope.Union(j.board.Tagged)
	return q.withHouseFacts(j.board)
}

func (j *judge) byTags(chain claim.Chain, target claim.Candidate) bool {
	return len(chain.Nodes) == 0 && j.impossible(j.amongTags(target))
}

func together(end claim.Node, target claim.Candidate) question {
	return ask(want{end, true}, isTrue(target))
}

func (j *judge) byEnds(chain claim.Chain, target claim.Candidate, dead func(claim.Node) bool) bool {
	nodes := core(chain)
	if len(nodes) == 0 {
		return false
	}
	bare := len(chain.Nodes) == 2 && nodes[0].Cells == nodes[1].Cells
	settles := func(end claim.Node) bool { return j.impossible(together(end, target)) || bare && dead(end) }
	return settles(nodes[0]) && settles(nodes[len(nodes)-1])
}

func (j *judge) kills(cell claim.Cell, side claim.Node) bool {
	q := ask(want{side, true})
	q.scope = q.scope.With(cell)
	return cell < claim.NumCells && !side.Cells.Has(cell) && j.impossible(q)
}

func (j *judge) isDead(side claim.Node) bool {
	dead, known := j.dead[side]
	if !known {
		for cell := range claim.AllCells().All() {
			dead = dead || j.kills(cell, side)
		}
		j.dead[side] = dead
	}
	return dead
}

func (j *judge) byLoop(chain claim.Chain, target claim.Candidate) bool {
	ring := core(chain)
	if len(ring) == 0 || !j.impossible(ask(want{ring[0], true}, want{ring[len(ring)-1], true})) {
		return false
	}
	noRoom := func(truth bool) bool { // truth is that of the first node
		for i, node := range ring {
			if j.impossible(ask(want{node, truth}, want{ring[(i+1)%len(ring)], !truth}, isTrue(target))) {
				return true
			}
			truth = !truth
		}
		return false
	}
	return noRoom(true) && noRoom(false)
}
