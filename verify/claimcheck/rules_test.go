package claimcheck_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/encode/chain"
	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/problem/claim/notation"
	"github.com/sudosat/sudosat/sat/gini"
	"github.com/sudosat/sudosat/verify/claimcheck"
)

// sketch reads a claim about a grid that is unknown but for marks such as
// "r1c15:12A". A later mark overwrites an earlier one.
func sketch(t *testing.T, marks, text string) (*claim.Board, claim.Claim) {
	t.Helper()
	cells := slices.Repeat([]any{"."}, claim.NumCells)
	for mark := range strings.FieldsSeq(marks) {
		place, digits, _ := strings.Cut(mark[1:], ":")
		rows, columns, _ := strings.Cut(place, "c")
		for _, row := range rows {
			for _, column := range columns {
				cells[claim.At(int(row-'0'), int(column-'0'))] = digits
			}
		}
	}
	grid := fmt.Sprintf(strings.Repeat(strings.Repeat("%s ", 9)+"\n", 9), cells...)
	positions, err := notation.Read(strings.NewReader(grid + text))
	if err != nil {
		t.Fatal(err)
	}
	return &positions[0].Board, positions[0].Claims[0]
}

func encoded(t *testing.T, board *claim.Board, c claim.Claim) claim.Result {
	t.Helper()
	result, err := chain.Check(t.Context(), gini.Backend{}, board, c)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// summary gives the failing step or "valid", and then what falls in the cells
// that have few candidates.
func summary(board *claim.Board, r claim.Result) string {
	text := "valid"
	if f := r.Failure; f != nil && f.Link > 0 {
		text = fmt.Sprint("link ", f.Link, " fails")
	} else if f != nil {
		text = fmt.Sprint(f.Target, " fails")
	}
	for _, e := range r.Eliminations {
		if board.Candidates[e.Candidate.Cell].Len() < 8 {
			text += fmt.Sprintf(", %v %v", e.Candidate, e.Rule)
		}
	}
	return text
}

// wantOnlyThis is wantOnlyRight with the damages that spoil any result.
func wantOnlyThis(t *testing.T, board *claim.Board, right claim.Result) {
	t.Helper()
	damages := map[string]func(*claim.Result){
		"the other verdict": func(r *claim.Result) { r.Verdict = claim.Valid + claim.Invalid - r.Verdict },
		"no verdict":        func(r *claim.Result) { r.Verdict = 0 },
		"a loop shown":      func(r *claim.Result) { r.Chain.Loop = !r.Chain.Loop },
		"the links swapped": func(r *claim.Result) { r.Chain.WeakFirst = !r.Chain.WeakFirst },
	}
	if right.Failure == nil {
		damages["a failure of no step"] = func(r *claim.Result) { r.Verdict, r.Failure = claim.Invalid, &claim.Failure{} }
	} else {
		damages["called valid"] = func(r *claim.Result) { r.Verdict, r.Failure = claim.Valid, nil }
		damages["the next link"] = func(r *claim.Result) { r.Failure.Link++ }
		damages["no counterexample"] = func(r *claim.Result) { r.Failure.Counterexample = claim.Assignment{} }
		damages["its own repair"] = func(r *claim.Result) { r.Repairs = []claim.Repair{{Claim: r.Claim}} }
	}
	for i, e := range right.Eliminations[:min(len(right.Eliminations), 3)] {
		damages[fmt.Sprint(e.Candidate, " hidden")] = func(r *claim.Result) { r.Eliminations = slices.Delete(r.Eliminations, i, i+1) }
		damages[fmt.Sprint(e.Candidate, " by a rule that does not apply")] = func(r *claim.Result) {
			if r.Eliminations[i].Rule = claim.ByTags; e.Rule != claim.ByEnds {
				r.Eliminations[i].Rule = claim.ByEnds
			}
		}
		if len(e.Dead) > 0 {
			damages[fmt.Sprint(e.Candidate, " without a killer")] = func(r *claim.Result) { r.Eliminations[i].Dead = e.Dead[1:] }
		}
	}
	if f := right.Failure; f != nil && f.Link == 0 && !slices.ContainsFunc(right.Eliminations, func(e claim.Elimination) bool { return e.Candidate == f.Target }) {
		for _, rule := range []claim.Rule{claim.ByEnds, claim.ByLoop, claim.ByTags} {
			damages[fmt.Sprint("the target falls by the ", rule)] = func(r *claim.Result) {
				r.Eliminations = append(r.Eliminations, claim.Elimination{Candidate: f.Target, Rule: rule})
			}
		}
	}
	wantOnlyRight(t, board, func() claim.Result {
		r := right
		if r.Eliminations = slices.Clone(r.Eliminations); r.Failure != nil {
			r.Failure = new(*r.Failure)
		}
		return r
	}, damages)
}

const (
	rowWithout1 = "r1c123456789:23456789 "
	wing        = "r1c1:12 r1c5:13 r5c1:23 r5c5:34"
	xWing       = "r15c123456789:23456789 r15c15:12 r9c1:16 r9c9:16"
	deadSide    = "r1c1:12 r1c2:23 r1c5:15 r1c9:23" // 2 and 3 in r1c12 would empty r1c9
)

// The outcomes follow from the table in docs/claims.md. The encoder only fills
// in the readings and the counterexamples.
func TestRulesOfTheNotation(t *testing.T) {
	for _, c := range []struct{ name, marks, claim, want string }{
		{"a digit's only places in a row", rowWithout1 + "r1c15:123", "(1)r1c1 = (1)r1c5", "valid"},
		{"in a column", "r123456789c9:23456789 r19c9:123", "(1)r1c9 = (1)r9c9", "valid"},
		{"in a box", "r789c789:23456789 r7c7:123 r9c9:123", "(1)r7c7 = (1)r9c9", "valid"},
		{"a third place", rowWithout1 + "r1c159:123", "(1)r1c1 = (1)r1c5", "link 1 fails"},
		{"houses do not count in a weak link", rowWithout1 + "r1c15:123", "(2)r1c1 - (3)r1c5", "link 1 fails"},
		{"a weak link eliminates nothing", wing, "(1)r1c1 - (1)r1c5", "valid"},
		{"a wing", wing, "(3=1)r1c5 - (1=2)r1c1 - (2=3)r5c1 => r5c5<>3", "valid, r5c5<>3 ends"},
		{"its second target", wing, "(3=1)r1c5 - (1=2)r1c1 - (2=3)r5c1 => r5c5<>3, r5c5<>4", "r5c5<>4 fails, r5c5<>3 ends"},
		{"only the first end sees it", wing, "(3=1)r1c5 - (1=2)r1c1 => r5c5<>3", "r5c5<>3 fails"},
		{"only the last end sees it", wing, "(2=1)r1c1 - (1=3)r1c5 => r5c5<>3", "r5c5<>3 fails"},
		{"a weak link's node is no end", wing, "(3=1)r1c5 - (1=2)r1c1 - (2)r5c1 => r5c1<>3", "r5c1<>3 fails"},
		{"weak links at both ends", wing, "(3)r5c5 - (3=1)r1c5 - (1=2)r1c1 - (2=3)r5c1 - (3)r5c5", "valid, r5c5<>3 ends"},
		{"the closing link", wing, "(3=1)r1c5 - (1=2)r1c1 - (2=3)r5c1 - loop", "link 6 fails"},
		{"a loop", "r1c15:12 r1c9:123", "(1=2)r1c1 - (2=1)r1c5 - loop", "valid, r1c9<>1 ends, r1c9<>2 loop"},
		{"a loop's inner link", xWing, "(1)r1c5 = (1)r1c1 - (1)r5c1 = (1)r5c5 - loop => r9c1<>1", "valid, r9c1<>1 loop"},
		{"a loop that is not declared", xWing, "(1)r1c5 = (1)r1c1 - (1)r5c1 = (1)r5c5", "valid, r9c1<>1 loop"},
		{"one state leaves room", xWing, "(1)r1c5 = (1)r1c1 - (1)r5c1 = (1)r5c5 => r1c1<>2", "r1c1<>2 fails, r9c1<>1 loop"},
		{"and the other", xWing, "(1)r1c5 = (1)r1c1 - (1)r5c1 = (1)r5c5 => r1c1<>1", "r1c1<>1 fails, r9c1<>1 loop"},
		{"a run that must be all", "r1c1:12 r1c2:23 r1c5:24", "(1=23)r1c12 - (2)r1c5", "valid"},
		{"a run that must be either", "r1c1:123", "(1=23)r1c1", "valid"},
		{"a stated reading is kept", "r1c1:123", "(1=2&3)r1c1", "link 1 fails"},
		{"a run is read alike in both links", "r1c1:123 r1c5:24", "(1=23)r1c1 - (2)r1c5", "link 2 fails"},
		{"a dead side", deadSide, "(1=2&3)r1c12 => r1c5<>1", "valid, r1c1<>2 ends, r1c5<>1 ends"},
		{"a dead side needs one cell list", deadSide, "(1)r1c1 = (2&3)r1c12 => r1c5<>1", "r1c5<>1 fails"},
		{"and one link", deadSide, "(1=2&3)r1c12 - (2)r1c9 => r1c5<>1", "r1c5<>1 fails"},
		{"a tagged pair", "r1c15:12A r1c9:123", "=> r1c9<>1", "valid, r1c9<>1 tags"},
		{"half of it", "r1c1:12A r1c5:12 r1c9:123", "=> r1c9<>1", "r1c9<>1 fails"},
		{"houses count among tags", rowWithout1 + "r1c12:123A r2c3:15", "=> r2c3<>1", "valid, r2c3<>1 tags"},
		{"tags do not help a chain", "r1c15:12A r1c9:123 r9c1:56", "(5=6)r9c1 => r1c9<>1", "r1c9<>1 fails"},
	} {
		t.Run(c.name, func(t *testing.T) {
			board, read := sketch(t, c.marks, c.claim)
			result := encoded(t, board, read)
			if got := summary(board, result); got != c.want {
				t.Fatalf("got %q, want %q", got, c.want)
			}
			wantOnlyThis(t, board, result)
		})
	}
}

func TestEachObjectionSaysWhatIsWrong(t *testing.T) {
	const run, stated = "(1=23)r1c1", "(1=2&3)r1c12 => r1c5<>1"
	shown := func(node int, reading claim.Reading) func(*claim.Result) {
		return func(r *claim.Result) {
			r.Chain.Nodes = slices.Clone(r.Chain.Nodes)
			r.Chain.Nodes[node].Reading = reading
		}
	}
	repairs := func(claims ...claim.Claim) func(*claim.Result) {
		return func(r *claim.Result) {
			for _, c := range claims {
				r.Repairs = append(r.Repairs, claim.Repair{Claim: c})
			}
		}
	}
	calledValid := func(r *claim.Result) { r.Verdict, r.Failure = claim.Valid, nil }
	_, holds := sketch(t, wing, "(1=2)r1c1")
	_, fails := sketch(t, wing, "(1=3)r1c1")
	for _, c := range []struct {
		marks, claim string
		change       func(*claim.Result)
		want         string
	}{
		{wing, "(1=3)r1c1", calledValid, "the claim is called VALID with failing step none, but enumeration finds failing step link 1"},
		{wing, "(1=2)r1c1 => r1c5<>1", calledValid, "the claim is called VALID with failing step none, but enumeration finds failing step r1c5<>1"},
		{"r1c1:123", run, shown(1, claim.And), "link 1 of (1=(2&3))r1c1 does not hold"},
		{"r1c1:123", run, shown(0, claim.And), "(1=(2v3))r1c1 is no reading of the chain"},
		{deadSide, stated, shown(1, claim.Or), "(1=(2v3))r1c12 is no reading of the chain"},
		{deadSide, stated, func(r *claim.Result) { r.Eliminations[0].Dead[0].Side = r.Chain.Nodes[0] }, "r1c1<>2 does not follow by the rule of the ends"},
		{wing, "(1=3)r1c1", repairs(holds), ""},
		{wing, "(1=3)r1c1", repairs(holds, fails, claim.Claim{}), "the repair (1=3)r1c1 is not valid"},
		{wing, "(1=3)r1c1", repairs(claim.Claim{Chain: claim.Chain{Nodes: holds.Chain.Nodes[:1]}}), "the repair (1)r1c1 is not valid"},
	} {
		board, read := sketch(t, c.marks, c.claim)
		result := encoded(t, board, read)
		c.change(&result)
		if err := claimcheck.Confirm(t.Context(), board, result); fmt.Sprint(err) != cmp.Or(c.want, "<nil>") {
			t.Errorf("%s: got %v, want %q", c.claim, err, c.want)
		}
	}
}

// corner is a few cells with few digits, where a random link often holds.
type corner struct {
	*rand.Rand
	board claim.Board
	cells []claim.Cell
}

func newCorner(seed uint64) *corner {
	c := &corner{Rand: rand.New(rand.NewPCG(seed, 1))}
	for cell := range c.board.Candidates {
		c.board.Candidates[cell] = 1<<1 | 1<<2 | 1<<3 | 1<<4 | 1<<9
	}
	for house := range claim.NumHouses {
		d := claim.Digit(1 + c.IntN(8)) // half of the houses keep a digit to the corner
		for cell := range house.Cells().All() {
			c.board.Candidates[cell] &^= d.Set()
		}
	}
	rows, columns := c.Perm(9)[:3], c.Perm(9)[:3]
	for _, i := range c.Perm(9)[:7] {
		cell := claim.At(rows[i/3]+1, columns[i%3]+1)
		c.cells, c.board.Candidates[cell] = append(c.cells, cell), 0
		for _, d := range c.Perm(4)[:2+c.IntN(5)/4] {
			c.board.Candidates[cell] |= claim.Digit(d + 1).Set()
		}
		if c.IntN(2) == 0 {
			c.board.Tagged = c.board.Tagged.With(cell)
		}
	}
	return c
}

func (c *corner) candidate(cell claim.Cell) claim.Candidate {
	digits := slices.Collect(c.board.Candidates[cell].All())
	return claim.Candidate{Cell: cell, Digit: digits[c.IntN(len(digits))]}
}

func (c *corner) cell() claim.Cell { return c.cells[c.IntN(len(c.cells))] }

// node draws digits for the cells, or for cells of its own if there are none.
func (c *corner) node(cells claim.Cells) claim.Node {
	for more := cells.Empty(); more; more = c.IntN(3) == 0 {
		cells = cells.With(c.cell())
	}
	node := claim.Node{Cells: cells, Reading: claim.Reading(c.IntN(4) % 3)}
	for cell := range cells.All() {
		for more := true; more; more = c.IntN(5) == 0 {
			node.Digits |= c.candidate(cell).Digit.Set()
		}
	}
	if c.IntN(6) == 0 { // a digit that need not be a candidate
		node.Digits |= claim.Digit(1 + c.IntN(4)).Set()
	}
	return node
}

// claims grows a chain by the nodes whose links hold, and returns some of its
// stages, with and without conclusions.
func (c *corner) claims(t *testing.T) []claim.Claim {
	targets := func() []claim.Candidate {
		return []claim.Candidate{c.candidate(c.cell()), c.candidate(c.cell())}[c.IntN(2):]
	}
	claims := []claim.Claim{{Targets: targets()}}
	grown := claim.Chain{Nodes: []claim.Node{c.node(claim.Cells{})}, WeakFirst: c.IntN(4) == 0}
	for try := 0; try < 20 && len(grown.Nodes) < 6; try++ {
		longer, cells := grown, claim.Cells{}
		if c.IntN(2) == 0 {
			cells = grown.Nodes[len(grown.Nodes)-1].Cells
		}
		longer.Nodes = append(slices.Clone(grown.Nodes), c.node(cells))
		result := encoded(t, &c.board, claim.Claim{Chain: longer})
		if result.Verdict != claim.Valid {
			if try%5 == 0 {
				claims = append(claims, result.Claim)
			}
			continue
		}
		grown = longer
		var proved []claim.Candidate
		for _, e := range result.Eliminations[:min(len(result.Eliminations), 3)] {
			proved = append(proved, e.Candidate)
		}
		longer.Loop = c.IntN(3) == 0
		claims = append(claims, claim.Claim{Chain: grown, Targets: proved}, claim.Claim{Chain: longer, Targets: targets()})
	}
	return slices.DeleteFunc(claims, func(drawn claim.Claim) bool { return drawn.Validate(&c.board) != nil })
}

func TestOnlyTheEncodersResultIsConfirmed(t *testing.T) {
	if testing.Short() {
		t.Skip("checks hundreds of claims, a dozen times each")
	}
	t.Parallel()
	seen := map[string]int{}
	for seed := range uint64(40) {
		corner := newCorner(seed)
		for _, c := range corner.claims(t) {
			result := encoded(t, &corner.board, c)
			if result.Verdict == claim.Unsupported {
				continue
			}
			t.Run(fmt.Sprint(seed, c), func(t *testing.T) { wantOnlyThis(t, &corner.board, result) })
			seen[result.Verdict.String()]++
			for _, e := range result.Eliminations {
				seen[e.Rule.String()]++
			}
		}
	}
	for _, kind := range []string{"VALID", "INVALID", "ends", "loop", "tags"} {
		if seen[kind] < 10 {
			t.Errorf("too few cases of %s among %v", kind, seen)
		}
	}
}
