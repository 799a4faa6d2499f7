package pi

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/problem/certificate"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
)

// Prover decides f, and if it is unsatisfiable returns a DRAT refutation.
type Prover func(ctx context.Context, f *sat.CNF) (sat.Status, []byte, error)

// ErrNotRefuted marks a result that cannot be certified, because it is wrong.
var ErrNotRefuted = errors.New("there is a sudoku within the bound")

// Certify writes a certificate of result, with a refutation of each cube. It
// calls prove, from up to jobs goroutines, where unit propagation does not give one.
func Certify(ctx context.Context, w io.Writer, source strip.Source, result Result, jobs int, prove Prover) error {
	table, err := band.List(ctx, source, result.Refuted)
	if err != nil {
		return err
	}
	claim := certificate.Claim{Bound: result.Refuted, Answer: result.Answer}
	for _, group := range &table.Groups {
		for _, b := range group {
			claim.Bands = append(claim.Bands, table.Digits(b))
		}
	}
	out, err := certificate.NewWriter(w, claim)
	if err != nil {
		return err
	}
	certifiers, index := make([]certifier, max(jobs, 1)), newIndex(table)
	for i := range certifiers {
		certifiers[i] = certifier{formula: formula{index: index, bound: result.Refuted}, prove: prove}
	}
	// Cubes are refuted a wave at a time, so that the file has them in order.
	for wave := range slices.Chunk(band.AllCubes(), 256) {
		if err := certifyWave(ctx, out, wave, certifiers); err != nil {
			return err
		}
	}
	return out.Close()
}

func certifyWave(ctx context.Context, out *certificate.Writer, wave []band.Cube, certifiers []certifier) error {
	refuted := make([]certificate.Cube, len(wave))
	workers, ctx := errgroup.WithContext(ctx)
	for first := range certifiers {
		workers.Go(func() (err error) {
			for i := first; i < len(wave) && err == nil; i += len(certifiers) {
				err = cmp.Or(ctx.Err(), certifiers[first].refute(ctx, wave[i], &refuted[i]))
			}
			return err
		})
	}
	err := workers.Wait()
	for i := 0; i < len(refuted) && err == nil; i++ {
		err = out.Write(&refuted[i])
	}
	return err
}

type certifier struct {
	formula     formula
	propagation propagation
	prove       Prover
}

// refute fills in a cube's formula, with as few layers as a refutation needs.
func (c *certifier) refute(ctx context.Context, lefts band.Cube, cube *certificate.Cube) error {
	f := &c.formula
	cube.Groups = [3]string{lefts[0].String(), lefts[1].String(), lefts[2].String()}
	f.start([]band.Cube{lefts}, f.bound, false)
	core := c.propagation.core(&f.CNF)
	if core == nil {
		f.addPartners()
		core = c.propagation.core(&f.CNF)
	}
	if core != nil {
		c.state(cube, core, []byte("0\n"))
		return nil
	}
	for _, addLayer := range []func(){f.addColumns, f.addPlaces} {
		addLayer()
		status, proof, err := c.prove(ctx, &f.CNF)
		if err != nil {
			return err
		}
		if status == sat.Unsatisfiable {
			c.state(cube, &f.CNF, proof)
			return nil
		}
	}
	return ErrNotRefuted
}

func (c *certifier) state(cube *certificate.Cube, f *sat.CNF, proof []byte) {
	cube.Facts, cube.Formula, cube.Proof = slices.Clone(c.formula.facts), *cnf.From(f), proof
}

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
