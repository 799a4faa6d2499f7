// Package cnfcheck judges what is claimed of a CNF formula: a model, or a DRAT
// or LRAT refutation. It searches for nothing and shares no code with a solver.
package cnfcheck

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/sudosat/sudosat/problem/cnf"
)

// Rejection is the verdict on a model or proof that is wrong or malformed. Any
// other error from this package means that there is no verdict.
type Rejection struct {
	Step   int // of a proof, from 1, deletions included; 0 if no one step is at fault
	Line   int // in a text file; 0 if no one line is at fault
	Reason string
}

func (r *Rejection) Error() string {
	switch {
	case r.Step > 0 && r.Line > 0:
		return fmt.Sprintf("step %d (line %d): %s", r.Step, r.Line, r.Reason)
	case r.Step > 0:
		return fmt.Sprintf("step %d: %s", r.Step, r.Reason)
	case r.Line > 0:
		return fmt.Sprintf("line %d: %s", r.Line, r.Reason)
	}
	return r.Reason
}

// Report describes a proof, as far as it was read.
type Report struct {
	Format    cnf.ProofFormat
	Lemmas    int
	RATLemmas int // the lemmas that unit propagation alone does not give
	Deletions int
	// AbsentDeletions counts deletions of clauses that were not there. They
	// are harmless, but hint at a fault in whatever wrote the proof.
	AbsentDeletions int
}

// Proof returns no error only if proof refutes f. It takes DRAT and LRAT, text
// and binary, and holds only the live clauses in memory.
func Proof(ctx context.Context, f *cnf.Formula, proof io.Reader) (Report, error) {
	steps, err := cnf.NewProofReader(proof, f)
	if err != nil {
		return Report{}, rejectMalformed(err, 1)
	}
	if steps.Format().LRAT {
		return replay(ctx, newLRAT(f), f, steps)
	}
	return replay(ctx, new(drat).load(f), f, steps)
}

var idleCheckers = sync.Pool{New: func() any { return new(drat) }}

// DRAT is Proof for a text or binary DRAT proof in memory. It reuses its
// tables from call to call, which suits many small refutations, and is safe
// for concurrent use.
func DRAT(ctx context.Context, f *cnf.Formula, proof []byte) error {
	checker := idleCheckers.Get().(*drat)
	defer idleCheckers.Put(checker)
	_, err := replay(ctx, checker.load(f), f, cnf.NewDRATReader(proof))
	return err
}

// calculus holds the live clauses and the rules of one proof format.
type calculus interface {
	// add adds the step's lemma if that keeps a satisfiable formula
	// satisfiable, and otherwise says why it cannot.
	add(step *cnf.Step) (byRAT bool, err error)
	// remove deletes the step's clauses, and counts those that were not live.
	remove(step *cnf.Step) (removed, absent int)
}

// replay applies the steps in order until one adds the empty clause.
func replay(ctx context.Context, rules calculus, f *cnf.Formula, steps *cnf.ProofReader) (Report, error) {
	report := Report{Format: steps.Format()}
	for number := 1; ctx.Err() == nil; number++ {
		step, err := steps.Next()
		if errors.Is(err, io.EOF) {
			return report, rejectUnfinished(f, number-1)
		}
		if err != nil {
			return report, rejectMalformed(err, number)
		}
		if step.Delete {
			removed, absent := rules.remove(step)
			report.Deletions += removed
			report.AbsentDeletions += absent
			continue
		}
		byRAT, err := rules.add(step)
		if errors.Is(err, errFull) {
			return report, err
		}
		if err != nil {
			return report, &Rejection{number, step.Line, fmt.Sprintf("%s %v", describeLemma(step.Lits), err)}
		}
		report.Lemmas++
		if byRAT {
			report.RATLemmas++
		}
		if len(step.Lits) == 0 {
			return report, nil
		}
	}
	return report, ctx.Err()
}

// rejectUnfinished spares a formula that comes with the empty clause, for
// which solvers write no step at all.
func rejectUnfinished(f *cnf.Formula, steps int) error {
	for clause := range f.Clauses() {
		if len(clause) == 0 {
			return nil
		}
	}
	if steps == 0 {
		return &Rejection{Reason: "the proof has no steps, so it never derives the empty clause"}
	}
	return &Rejection{Reason: fmt.Sprintf("the proof ends after step %d without deriving the empty clause", steps)}
}

func rejectMalformed(err error, step int) error {
	if syntax, ok := errors.AsType[*cnf.SyntaxError](err); ok {
		return &Rejection{step, syntax.Line, "malformed: " + syntax.Cause}
	}
	return err
}

func describeLemma(lits []cnf.Lit) string {
	if len(lits) == 0 {
		return "the empty clause"
	}
	return "the lemma " + describeClause(lits)
}

func describeClause(lits []cnf.Lit) string {
	const shown = 12
	text := strings.Trim(fmt.Sprint(lits[:min(len(lits), shown)]), "[]")
	if len(lits) > shown {
		text += " ..."
	}
	return "(" + text + ")"
}
