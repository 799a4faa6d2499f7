package pi

import (
	"slices"

	"github.com/sudosat/sudosat/sat"
)

// propagation trims a formula for a certificate. Unit propagation refutes most
// cubes with a small share of their clauses, and the rest need not be stored.
type propagation struct {
	// By variable: the literal that is true, or 0, and the clause that made it so.
	value  []sat.Lit
	reason [][]sat.Lit
	open   [][]sat.Lit // the clauses that are not yet satisfied
	needed sat.CNF
}

// core returns the clauses with which propagation refutes f, or nil if it does
// not. They last until the next call.
func (p *propagation) core(f *sat.CNF) *sat.CNF {
	p.value = append(p.value[:0], make([]sat.Lit, f.NumVars()+1)...)
	p.reason = append(p.reason[:0], make([][]sat.Lit, f.NumVars()+1)...)
	p.open = slices.AppendSeq(p.open[:0], f.Clauses())
	p.needed.Reset()
	for progress := true; progress; {
		progress = false
		open := p.open[:0]
		for _, clause := range p.open {
			switch unset, last, satisfied := p.evaluate(clause); {
			case satisfied:
			case unset == 0:
				p.explain(clause)
				return &p.needed
			case unset == 1:
				p.value[last.Var()], p.reason[last.Var()], progress = last, clause, true
			default:
				open = append(open, clause)
			}
		}
		p.open = open
	}
	return nil
}

// evaluate counts the literals of clause that have no value, and returns the last of them.
func (p *propagation) evaluate(clause []sat.Lit) (unset int, last sat.Lit, satisfied bool) {
	for _, l := range clause {
		switch p.value[l.Var()] {
		case l:
			return 0, 0, true
		case 0:
			unset, last = unset+1, l
		}
	}
	return unset, last, false
}

// explain adds clause to those needed, after the reasons for its literals.
func (p *propagation) explain(clause []sat.Lit) {
	for _, l := range clause {
		if reason := p.reason[l.Var()]; reason != nil {
			p.reason[l.Var()] = nil
			p.explain(reason)
		}
	}
	p.needed.AddClause(clause...)
}
