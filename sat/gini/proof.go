package gini

import (
	"bufio"
	"context"
	"io"
	"strconv"

	"github.com/go-air/gini/z"

	"github.com/sudosat/sudosat/sat"
)

// Prove decides f and writes what gini learns and forgets as text DRAT. The
// search is the one that Solve makes.
func (b Backend) Prove(ctx context.Context, f *sat.CNF, proof io.Writer) (sat.Status, sat.Model, error) {
	s, release := b.borrow(f.NumVars(), f.NumClauses())
	defer release()
	s.proof = &proofLog{out: bufio.NewWriter(proof), store: openStore(s.gini)}
	if err := f.AddTo(ctx, s); err != nil {
		return sat.Unknown, nil, err
	}
	s.proof.store.skipAdded()
	status, err := s.Solve(ctx)
	if status != sat.Unsatisfiable {
		return status, s.model, err
	}
	s.proof.catchUp()
	s.proof.add(nil)
	if err := s.proof.out.Flush(); err != nil {
		return sat.Unknown, nil, err
	}
	return status, nil, nil
}

// proofLog writes DRAT steps. Its writer keeps the first error for Flush.
type proofLog struct {
	out   *bufio.Writer
	store *clauseStore
}

// catchUp logs what has happened since the last call. gini must be paused or
// finished. A late deletion only makes the proof slower to check, so the proof
// is complete however seldom this runs.
func (p *proofLog) catchUp() {
	p.store.learnt(p.add)
	p.store.forgotten(p.delete)
}

// define introduces helper as the disjunction of lits. Each step is RAT on
// its first literal, since no other clause has the helper yet.
func (p *proofLog) define(helper z.Lit, lits []z.Lit) {
	p.add(append([]z.Lit{helper.Not()}, lits...))
	for _, m := range lits {
		p.add([]z.Lit{helper, m.Not()})
	}
}

func (p *proofLog) add(clause []z.Lit)    { p.write("", clause) }
func (p *proofLog) delete(clause []z.Lit) { p.write("d ", clause) }

func (p *proofLog) write(prefix string, clause []z.Lit) {
	line := append(p.out.AvailableBuffer(), prefix...)
	for _, m := range clause {
		line = append(strconv.AppendInt(line, int64(m.Dimacs()), 10), ' ')
	}
	_, _ = p.out.Write(append(line, "0\n"...))
}
