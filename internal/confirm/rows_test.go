package confirm

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/testkit/striptest"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
)

// shifted returns the sudoku of striptest.Periodic whose first row starts at the given offset.
func shifted(source strip.List, first int) *strip.Answer {
	var answer strip.Answer
	for i := range answer {
		answer[i%3*3+i/3] = source[first-1+10*i]
	}
	return &answer
}

func TestStripWorksOutWhatMustBeTrue(t *testing.T) {
	source := striptest.Periodic(20)
	best, longer, broken := shifted(source, 1), shifted(source, 2), shifted(source, 1)
	broken[0].Offset++
	for name, c := range map[string]struct {
		gate   Strip
		answer *strip.Answer
		want   string
	}{
		"the optimum":            {Strip{Bound: Unlimited, Shortest: true}, best, ""},
		"one past the optimum":   {Strip{Bound: Unlimited, Shortest: true}, longer, "missed a sudoku whose largest offset is 81"},
		"any sudoku":             {Strip{Bound: Unlimited}, longer, ""},
		"at the bound":           {Strip{Bound: 82}, longer, ""},
		"past the bound":         {Strip{Bound: 81}, longer, "offset 82 is too large"},
		"a misplaced row":        {Strip{Bound: Unlimited, Shortest: true}, broken, "in its answer, row 1: "},
		"none below the bound":   {Strip{Bound: 80}, nil, ""},
		"none, but there is one": {Strip{Bound: 81}, nil, "missed a sudoku whose largest offset is 81"},
	} {
		c.gate.Source = source
		for range 2 { // the second time from what the gate has kept
			err := c.gate.Answer(t.Context(), c.answer)
			if (err == nil) != (c.want == "") || err != nil && (!errors.Is(err, ErrContradiction) || !strings.Contains(err.Error(), c.want)) {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
		}
	}
}

func TestStripKeepsWhatItHasSearched(t *testing.T) {
	gate := Strip{Source: striptest.Periodic(20)}
	if err := gate.NoneWithin(t.Context(), 79); err != nil || gate.Cleared() != 79 {
		t.Fatalf("cleared %d, %v", gate.Cleared(), err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := gate.NoneWithin(ended, 79); err != nil {
		t.Errorf("the same bound again: %v", err)
	}
	if err := gate.NoneWithin(ended, 80); !errors.Is(err, context.Canceled) || gate.Cleared() != 79 {
		t.Errorf("a larger bound without time: cleared %d, %v", gate.Cleared(), err)
	}
	if err := gate.NoneWithin(t.Context(), Unlimited); !errors.Is(err, ErrContradiction) {
		t.Errorf("the whole strip: %v", err)
	}
	if below, at := gate.NoneWithin(ended, 80), gate.NoneWithin(ended, 81); below != nil || !errors.Is(at, ErrContradiction) {
		t.Errorf("once the optimum is known: %v below it, %v at it", below, at)
	}
}

func TestACertificateMustBeOfItsResult(t *testing.T) {
	if testing.Short() {
		t.Skip("checks 15,680 cubes several times")
	}
	source := striptest.Periodic(10)
	best, reordered := shifted(source, 1), shifted(source, 1)
	reordered[0], reordered[1] = reordered[1], reordered[0]
	certify := func(result pi.Result) []byte {
		var file bytes.Buffer
		err := pi.Certify(t.Context(), &file, source, result, 1, func(ctx context.Context, f *sat.CNF) (sat.Status, []byte, error) {
			var proof bytes.Buffer
			status, _, err := gini.Backend{}.Prove(ctx, f, &proof)
			return status, proof.Bytes(), err
		})
		if err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	optimal, bare := certify(pi.Result{Answer: best, Refuted: 80}), certify(pi.Result{Refuted: 80})
	if err := errors.Join(Certificate(t.Context(), source, best, 80, optimal), Certificate(t.Context(), source, nil, 80, bare)); err != nil {
		t.Errorf("the right certificates: %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Certificate(ended, source, best, 80, optimal); !errors.Is(err, context.Canceled) || errors.Is(err, ErrContradiction) {
		t.Errorf("an interrupted check: %v", err)
	}
	for name, err := range map[string]error{
		"another bound":  Certificate(t.Context(), source, nil, 81, bare),
		"no answer":      Certificate(t.Context(), source, best, 80, bare),
		"another answer": Certificate(t.Context(), source, reordered, 80, optimal),
		"cut off":        Certificate(t.Context(), source, best, 80, optimal[:100]),
	} {
		if !errors.Is(err, ErrContradiction) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

type unreadable struct{}

func (unreadable) Windows(context.Context, strip.Offset) ([]strip.Window, bool, error) {
	return nil, false, io.ErrUnexpectedEOF
}

func TestAnUnreadableStripLeavesRowsUndecided(t *testing.T) {
	gate := Strip{Source: unreadable{}, Bound: Unlimited}
	if err := gate.Answer(t.Context(), shifted(striptest.Periodic(10), 1)); !errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, ErrContradiction) {
		t.Errorf("got %v", err)
	}
}
