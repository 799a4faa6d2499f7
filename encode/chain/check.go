// Package chain checks sudoku claims through SAT. Each link and each elimination
// becomes a small formula over the cells that it names, together with its
// negation: a refutation confirms the step, and a model is a counterexample.
//
// The results are the solver's word. Package claimcheck confirms them.
package chain

import (
	"context"
	"fmt"
	"slices"

	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/sat"
)

// A claim beyond these limits is unsupported.
const (
	maxNodes       = 200
	maxNodeCells   = 20
	maxTaggedCells = 40
	maxReadings    = 256 // ways to read the bare runs that all pass the links so far
)

// Check judges a claim, and lists all that its argument eliminates.
func Check(ctx context.Context, backend sat.Backend, board *claim.Board, c claim.Claim) (claim.Result, error) {
	if err := c.Validate(board); err != nil {
		return claim.Result{}, err
	}
	o := newOracle(ctx, backend, board)
	result, readings := o.judge(c)
	for _, p := range o.eliminations(c, readings) {
		result.Eliminations = append(result.Eliminations, p.Elimination)
	}
	return result, o.err
}

// judge finds the verdict. It also returns each reading of the chain under
// which all links hold.
func (o *oracle) judge(c claim.Claim) (claim.Result, []claim.Chain) {
	result, readings := o.judgeSteps(c)
	if result.Verdict != claim.Valid && c.Mentioned != "" {
		c.Unsupported = c.Mentioned
		return claim.Result{Claim: c, Verdict: claim.Unsupported}, nil
	}
	return result, readings
}

func (o *oracle) judgeSteps(c claim.Claim) (claim.Result, []claim.Chain) {
	result := claim.Result{Claim: c, Verdict: claim.Unsupported}
	if result.Claim.Unsupported = unsupported(o.Board, c); result.Claim.Unsupported != "" {
		return result, nil
	}
	readings := readingsOf(c.Chain, 0)
	for i, link := range c.Chain.Links() {
		var tried []claim.Chain
		for _, reading := range readings {
			tried = append(tried, readingsOf(reading, link.To)...)
		}
		readings = keep(tried, func(reading claim.Chain) bool { return o.model(linkTest(reading, link)) == nil })
		if len(readings) == 0 {
			result.Verdict, result.Chain = claim.Invalid, kindest(tried, link)
			result.Failure = &claim.Failure{Link: i + 1, Counterexample: *o.model(linkTest(result.Chain, link))}
			return result, nil
		}
		if len(readings) > maxReadings {
			result.Claim.Unsupported = fmt.Sprintf("a chain that can be read in more than %d ways (write & or v between its digits)", maxReadings)
			return result, nil
		}
	}
	serving := readings
	for _, target := range c.Targets {
		result.Chain = serving[0]
		serving = keep(serving, func(reading claim.Chain) bool { return o.eliminate(reading, target) != nil })
		if len(serving) == 0 {
			result.Verdict, result.Failure = claim.Invalid, o.targetFailure(result.Chain, target)
			return result, readings
		}
	}
	result.Verdict, result.Chain = claim.Valid, serving[0]
	return result, readings
}

func unsupported(board *claim.Board, c claim.Claim) string {
	nodes := c.Chain.Nodes
	switch {
	case c.Unsupported != "":
		return c.Unsupported
	case len(nodes) == 0 && board.Tagged.Empty():
		return "a conclusion with neither a chain nor tagged cells"
	case len(nodes) == 0 && board.Tagged.Len() > maxTaggedCells:
		return fmt.Sprintf("a conclusion from more than %d tagged cells", maxTaggedCells)
	case len(nodes) > maxNodes:
		return fmt.Sprintf("a chain of more than %d nodes", maxNodes)
	case slices.ContainsFunc(nodes, func(n claim.Node) bool { return n.Cells.Len() > maxNodeCells }):
		return fmt.Sprintf("a node of more than %d cells", maxNodeCells)
	}
	return ""
}

// readingsOf returns the chain with each reading of one node, AND first.
func readingsOf(chain claim.Chain, node int) []claim.Chain {
	if len(chain.Nodes) == 0 || !chain.Nodes[node].Ambiguous() {
		return []claim.Chain{chain}
	}
	readings := []claim.Chain{chain, chain}
	for i, reading := range []claim.Reading{claim.And, claim.Or} {
		readings[i].Nodes = slices.Clone(chain.Nodes)
		readings[i].Nodes[node].Reading = reading
	}
	return readings
}

func keep(readings []claim.Chain, wanted func(claim.Chain) bool) []claim.Chain {
	return slices.DeleteFunc(slices.Clone(readings), func(reading claim.Chain) bool { return !wanted(reading) })
}

// kindest picks the reading that gives a failed link its best chance, so that
// the counterexample does not depend on an unlucky choice.
func kindest(readings []claim.Chain, link claim.Link) claim.Chain {
	byOrs := func(a, b claim.Chain) int {
		return int(a.Nodes[link.From].Reading+a.Nodes[link.To].Reading) - int(b.Nodes[link.From].Reading+b.Nodes[link.To].Reading)
	}
	if link.Strong {
		return slices.MaxFunc(readings, byOrs)
	}
	return slices.MinFunc(readings, byOrs)
}

// linkTest makes both nodes of a strong link false, or both of a weak link true.
func linkTest(chain claim.Chain, link claim.Link) test {
	s := both(condition{chain.Nodes[link.From], !link.Strong}, condition{chain.Nodes[link.To], !link.Strong})
	s.houseFacts = link.Strong
	return test{situation: s}
}

func both(a, b condition) situation {
	return situation{scope: a.node.Cells.Union(b.node.Cells), conditions: [2]condition{a, b}}
}

// eliminations lists what follows under any of the readings.
func (o *oracle) eliminations(c claim.Claim, readings []claim.Chain) []*proof {
	var found []*proof
	for cell := range claim.AllCells().All() {
		for d := range o.Candidates[cell].All() {
			target := claim.Candidate{Cell: cell, Digit: d}
			if len(c.Chain.Nodes) == 0 && !slices.Contains(c.Targets, target) {
				continue
			}
			for _, reading := range readings {
				if p := o.eliminate(reading, target); p != nil {
					found = append(found, p)
					break
				}
			}
		}
	}
	return found
}
