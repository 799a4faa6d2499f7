package claimcheck

import "github.com/sudosat/sudosat/problem/claim"

// Package claim has methods like these, and the encoder calls those. A fault in
// one that both sides called would go unnoticed.

// links alternate, from a strong one unless the chain says otherwise.
func links(chain claim.Chain) (all []claim.Link) {
	for i, strong := 0, !chain.WeakFirst; i+1 < len(chain.Nodes); i, strong = i+1, !strong {
		all = append(all, claim.Link{From: i, To: i + 1, Strong: strong})
	}
	if chain.Loop {
		all = append(all, claim.Link{From: len(chain.Nodes) - 1, To: 0})
	}
	return all
}

// core returns the nodes of the strong links. If all links hold, its first or its last is true.
func core(chain claim.Chain) (nodes []claim.Node) {
	for _, link := range links(chain) {
		if link.Strong {
			nodes = append(nodes, chain.Nodes[link.From], chain.Nodes[link.To])
		}
	}
	return nodes
}

func isBareRun(node claim.Node) bool { return node.Reading == claim.Unstated && node.Digits.Len() > 1 }

func isTrue(c claim.Candidate) want {
	return want{claim.Node{Digits: c.Digit.Set(), Cells: c.Cell.Set()}, true}
}

// housesOf numbers the row, the column and the box of a cell.
func housesOf(c claim.Cell) [3]claim.Cell { return [3]claim.Cell{c / 9, 9 + c%9, 18 + c/27*3 + c%9/3} }

var houses = func() (houses [27]claim.Cells) {
	for cell := range claim.AllCells().All() {
		for _, h := range housesOf(cell) {
			houses[h] = houses[h].With(cell)
		}
	}
	return houses
}()

func peers(c claim.Cell) claim.Cells {
	h := housesOf(c)
	return houses[h[0]].Union(houses[h[1]]).Union(houses[h[2]]).Minus(c.Set())
}

func candidatesIn(board *claim.Board, cells claim.Cells) (digits claim.Digits) {
	for cell := range cells.All() {
		digits |= board.Candidates[cell]
	}
	return digits
}
