package confirm

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/certcheck"
	"github.com/sudosat/sudosat/verify/rowcheck"
)

// Unlimited is a bound that rules nothing out.
const Unlimited = rowcheck.Unlimited

// Strip checks answers to one question about a strip. It keeps what its
// searches have shown, so that many answers cost no more than one or two.
type Strip struct {
	Source strip.Source
	// Bound is the largest offset allowed.
	Bound strip.Offset
	// Shortest asks for the smallest possible largest offset, as F2 does.
	Shortest bool

	cleared strip.Offset // no sudoku has all of its offsets at most this
	optimum strip.Offset // 0 until a search has found it
}

// Answer checks a final answer; nil is "no solution". A wrong one is a *WrongRows.
func (s *Strip) Answer(ctx context.Context, answer *strip.Answer) error {
	if answer == nil {
		return s.NoneWithin(ctx, s.Bound)
	}
	if err := s.Sudoku(ctx, *answer); err != nil || !s.Shortest {
		return err
	}
	return s.NoneWithin(ctx, answer.LargestOffset()-1)
}

// Sudoku checks nine rows, which need not be the shortest.
func (s *Strip) Sudoku(ctx context.Context, answer strip.Answer) error {
	const rest = strip.Width - 1 // of a row, after its offset
	faults, err := rowcheck.Check(ctx, s.Source, answer, min(s.Bound, Unlimited-rest)+rest)
	if len(faults) > 0 {
		return &WrongRows{Faults: faults}
	}
	return err
}

// NoneWithin checks that no sudoku has all of its offsets at most bound.
func (s *Strip) NoneWithin(ctx context.Context, bound strip.Offset) error {
	if bound > s.cleared && s.optimum == 0 {
		best, found, err := rowcheck.Survey(ctx, s.Source, bound, func(cleared strip.Offset) { s.cleared = max(s.cleared, cleared) })
		if !found {
			return err
		}
		s.optimum = best.LargestOffset()
	}
	if s.optimum != 0 && s.optimum <= bound {
		return &WrongRows{Optimum: s.optimum}
	}
	return nil
}

// Cleared returns the largest bound within which the searches so far, finished
// or not, have found no sudoku.
func (s *Strip) Cleared() strip.Offset { return s.cleared }

// WrongRows is the ErrContradiction of rows with Faults, or else of an answer
// that overlooks a sudoku whose largest offset is Optimum.
type WrongRows struct {
	Faults  []rowcheck.Fault
	Optimum strip.Offset
}

func (w *WrongRows) Error() string {
	if len(w.Faults) > 0 {
		return fmt.Sprintf("%v: in its answer, %v", ErrContradiction, w.Faults[0])
	}
	return fmt.Sprintf("%v: it missed a sudoku whose largest offset is %d", ErrContradiction, w.Optimum)
}

func (w *WrongRows) Unwrap() error { return ErrContradiction }

// Certificate checks that file proves that no sudoku lies within refuted, and
// that it holds answer, if that is not nil, as the optimum.
func Certificate(ctx context.Context, source strip.Source, answer *strip.Answer, refuted strip.Offset, file []byte) error {
	report, err := certcheck.Check(ctx, source, bytes.NewReader(file))
	if _, rejected := errors.AsType[*certcheck.Rejection](err); rejected {
		return Wrongf("%w", err)
	}
	if err == nil && (report.Bound != refuted || answer != nil && (report.Answer == nil || *report.Answer != *answer)) {
		return Wrongf("its certificate is of another result")
	}
	return err
}
