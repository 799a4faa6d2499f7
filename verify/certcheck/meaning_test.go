package certcheck

import (
	"slices"
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/certificate"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/internal/bands"
	"github.com/sudosat/sudosat/verify/rowcheck"
)

// witness is a sudoku's cube with every fact that can be stated, and the value
// that the sudoku gives each variable.
type witness struct {
	cube          certificate.Cube
	groups        map[string][]bands.Band
	trues, falses []cnf.Lit
}

func (w *witness) addVariable(value bool) {
	if v := cnf.Lit(len(w.trues) + len(w.falses) + 1); value {
		w.trues = append(w.trues, v)
	} else {
		w.falses = append(w.falses, v)
	}
}

func (w *witness) addFact(fact certificate.Fact, value bool) {
	w.cube.Facts = append(w.cube.Facts, fact)
	w.addVariable(value)
}

func newWitness(answer strip.Answer, list *bands.List) *witness {
	w := &witness{groups: map[string][]bands.Band{}}
	var own [3]bands.Band
	for g := range own {
		own[g] = bands.Of([3]strip.Row{answer[3*g].Row, answer[3*g+1].Row, answer[3*g+2].Row})
		left := own[g].Stacks[0]
		w.cube.Groups[g], w.groups[left.String()] = left.String(), list.Groups[left]
		for _, b := range list.Groups[left] {
			w.addVariable(sorted(b.Rows) == sorted(own[g].Rows))
		}
	}
	for n := range uint8(3 * 6 * 9) {
		fact := certificate.Fact{Kind: certificate.InColumn, Group: n/54 + 1, Column: n%54/9 + 4, Digit: n%9 + 1}
		w.addFact(fact, slices.ContainsFunc(own[n/54].Rows[:], func(row strip.Row) bool { return row[fact.Column-1] == fact.Digit }))
	}
	for row, places := range list.Places {
		w.addFact(certificate.Fact{Kind: certificate.RowUsed, Row: row}, slices.ContainsFunc(answer[:], func(cut strip.Window) bool { return cut.Row == row }))
		for _, offset := range slices.Repeat(places, 2) { // a file may give one fact two variables
			w.addFact(certificate.Fact{Kind: certificate.RowAt, Row: row, Offset: offset}, slices.Contains(answer[:], strip.Window{Row: row, Offset: offset}))
		}
	}
	w.addVariable(false) // one with no meaning
	return w
}

// More conclusions only make a clause easier to accept, and no clause has more
// than two premises. So these are the false clauses most likely to pass.
func TestNoClauseThatASudokuBreaksIsAccepted(t *testing.T) {
	sudokus := 0
	for seed := range uint64(40) {
		windows := striptest.Small(seed)
		if seed == 0 {
			windows = striptest.Crowded(seed, 400)
		}
		answer, found, _ := rowcheck.Shortest(t.Context(), windows, rowcheck.Unlimited)
		list, err := listBands(t.Context(), windows, answer.LargestOffset())
		if err != nil {
			t.Fatal(err)
		}
		if !found {
			continue
		}
		sudokus++
		w := newWitness(answer, list)
		m := newMeaning(&w.cube, w.groups, list.Places)
		premises := [][]cnf.Lit{nil, {-w.trues[0], -w.trues[1], -w.trues[2]}}
		for i, a := range w.trues {
			premises = append(premises, []cnf.Lit{-a})
			for _, b := range w.trues[:i+1] {
				premises = append(premises, []cnf.Lit{-a, -b})
			}
		}
		for _, negated := range premises {
			if m.isTrue(slices.Concat(negated, w.falses)) {
				t.Fatalf("seed %d: accepted %v with every false variable", seed, negated)
			}
		}
		if !m.isTrue(slices.Concat(w.trues, w.falses)) {
			t.Errorf("seed %d: refused the clause of all variables", seed)
		}
	}
	if sudokus < 10 {
		t.Errorf("only %d strips hold a sudoku", sudokus)
	}
}

func shareAColumn(a, b bands.Band) bool {
	for n := range 3 * 3 * 9 {
		if a.Rows[n/27][n%9] == b.Rows[n/9%3][n%9] {
			return true
		}
	}
	return false
}

func TestABandImpliesJustTheBandsThatFitIt(t *testing.T) {
	list, err := listBands(t.Context(), striptest.Crowded(0, 400), rowcheck.Unlimited)
	if err != nil {
		t.Fatal(err)
	}
	cube, groups := certificate.Cube{Groups: [3]string{"147/258/369", "258/369/147", "369/147/258"}}, map[string][]bands.Band{}
	for left, group := range list.Groups {
		groups[left.String()] = group
	}
	all := slices.Concat(groups[cube.Groups[0]], groups[cube.Groups[1]], groups[cube.Groups[2]])
	m, fits := newMeaning(&cube, groups, list.Places), 0
	for v := 0; v < len(all); v += 10 {
		clauses := map[bands.Split][]cnf.Lit{}
		for i, other := range all {
			if !shareAColumn(all[v], other) {
				clauses[other.Stacks[0]] = append(clauses[other.Stacks[0]], cnf.Lit(i+1))
			}
		}
		for _, clause := range clauses {
			clause = append(clause, cnf.Lit(-v-1))
			if fits++; !m.isTrue(clause) {
				t.Fatalf("refused %v", clause)
			}
			// If nothing in the third group fits, every such clause is true.
			if len(clauses) == 2 && m.isTrue(clause[1:]) {
				t.Fatalf("accepted %v without its first band", clause)
			}
		}
	}
	if fits < 20 {
		t.Errorf("only %d clauses were tried", fits)
	}
}

func TestAnyTwoRowsThatMustOverlapRuleOutTheirBand(t *testing.T) {
	windows, groups := striptest.Periodic(2), map[string][]bands.Band{}
	cube := certificate.Cube{Groups: [3]string{"a", "b", "c"}}
	for g, name := range cube.Groups {
		groups[name] = []bands.Band{bands.Of([3]strip.Row{windows[g].Row, windows[g+3].Row, windows[g+6].Row})}
	}
	for offsets, want := range map[[3]strip.Offset]bool{
		{11, 20, 29}: false, {29, 20, 11}: false,
		{11, 19, 50}: true, {19, 11, 50}: true,
		{11, 50, 19}: true, {19, 50, 11}: true,
		{50, 11, 19}: true, {50, 19, 11}: true,
	} {
		places := map[strip.Row][]strip.Offset{}
		for i, row := range groups["a"][0].Rows {
			places[row] = []strip.Offset{offsets[i]}
		}
		if got := newMeaning(&cube, groups, places).isTrue([]cnf.Lit{-1}); got != want {
			t.Errorf("rows at %v: got %v", offsets, got)
		}
	}
}
