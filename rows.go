package sudosat

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/internal/pi/pidigits"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
)

// ErrTooManyBands marks a strip that was left undecided, because it has no sudoku
// among as many bands as a search holds.
var ErrTooManyBands = band.ErrTooMany

// RowsOptions choose how a sudoku is cut from a strip.
type RowsOptions struct {
	Options
	// Bound, if not nil, is the largest offset allowed.
	Bound *strip.Offset
	// NoPruning turns off the preprocessing of cubes, so that the SAT solver
	// refutes every one of them.
	NoPruning bool
	// Progress, if not nil, hears of each bound as the solver decides it, which
	// is before the verifier has confirmed it.
	Progress func(pi.Step)
}

// SolveF1 cuts any sudoku from source. The result has no Answer if there is none.
func SolveF1(ctx context.Context, source strip.Source, options RowsOptions) (pi.Result, error) {
	return solveRows(ctx, source, options, true)
}

// SolveF2 cuts from source a sudoku whose largest offset is the smallest
// possible. The result has no Answer if there is none.
//
// If the search ends early, as when ctx does, the error comes with what had been
// found and can be verified: perhaps an Answer, which need not be optimal, and
// a bound that is Refuted.
func SolveF2(ctx context.Context, source strip.Source, options RowsOptions) (pi.Result, error) {
	return solveRows(ctx, source, options, false)
}

func solveRows(ctx context.Context, source strip.Source, options RowsOptions, anySudoku bool) (pi.Result, error) {
	solver, err := options.engine()
	if err != nil {
		return pi.Result{}, err
	}
	if options.Encoding != "" {
		return pi.Result{}, fmt.Errorf("a strip has one encoding, so %q cannot be chosen", options.Encoding)
	}
	task := pi.Task{Source: copying{source}, Bound: confirm.Unlimited, AnySudoku: anySudoku, Progress: options.Progress}
	if options.Bound != nil {
		task.Bound = max(*options.Bound, 0)
	}
	result, err := solver.SolveRows(ctx, task, options.jobs(), options.NoPruning)
	if errors.Is(err, ErrContradiction) {
		return pi.Result{}, err
	}
	verifying, cancel := verifierContext(ctx, err)
	defer cancel()
	confirmed, verifierErr := confirmRows(verifying, &confirm.Strip{Source: source, Bound: task.Bound, Shortest: !anySudoku}, result, err == nil)
	switch {
	case errors.Is(verifierErr, ErrContradiction):
		return pi.Result{}, verifierErr
	case verifierErr != nil:
		return confirmed, cmp.Or(err, ctx.Err(), verifierErr)
	}
	return confirmed, err
}

// copying keeps the solving side from writing to the windows that the gate reads.
type copying struct{ strip.Source }

func (c copying) Windows(ctx context.Context, bound strip.Offset) ([]strip.Window, bool, error) {
	windows, complete, err := c.Source.Windows(ctx, bound)
	return slices.Clone(windows), complete, err
}

const (
	// graceTime lets the verifier confirm what was found before the caller said stop.
	graceTime = time.Second
	// salvageTime is the verifier's after a search has failed. It is enough to expose
	// a solver that reached the limit of bands only by missing sudokus.
	salvageTime = 5 * time.Second
)

func verifierContext(ctx context.Context, searchErr error) (context.Context, func()) {
	verifying, cancel := context.WithCancel(context.WithoutCancel(ctx))
	if searchErr != nil {
		time.AfterFunc(salvageTime, cancel)
	}
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(graceTime, cancel) })
	return verifying, func() {
		stop()
		cancel()
	}
}

// confirmRows returns result, or with an error as much of it as was confirmed.
// The solver's Refuted may add to what the gate must check, and never spares it any.
func confirmRows(ctx context.Context, gate *confirm.Strip, result pi.Result, isFinal bool) (confirmed pi.Result, err error) {
	confirmed.Stats = result.Stats
	if result.Answer != nil {
		if err := gate.Sudoku(ctx, *result.Answer); err != nil {
			return confirmed, err
		}
	}
	if isFinal {
		err = gate.Answer(ctx, result.Answer)
	}
	if err == nil {
		err = gate.NoneWithin(ctx, result.Refuted)
	}
	confirmed.Answer, confirmed.Refuted = result.Answer, gate.Cleared()
	return confirmed, err
}

// maxCertificate is the size of the largest certificate that CertifyF2 makes.
const maxCertificate = 512 << 20

// CertifyF2 returns a certificate of what a completed SolveF2 found: that its
// answer is optimal, or that there is none. certcheck.Check has accepted it.
func CertifyF2(ctx context.Context, source strip.Source, result pi.Result, options Options) ([]byte, error) {
	solver, err := options.engine()
	if err != nil {
		return nil, err
	}
	var file limitedBuffer
	err = pi.Certify(ctx, &file, copying{source}, result, options.jobs(), func(ctx context.Context, f *sat.CNF) (sat.Status, []byte, error) {
		var proof bytes.Buffer
		verdict, err := confirm.Formula(ctx, solver.Backend, cnf.From(f), confirm.Proof{Keep: &proof, AsDRAT: true})
		if verdict.Satisfiable {
			return sat.Satisfiable, nil, nil
		}
		return sat.Unsatisfiable, proof.Bytes(), err
	})
	switch {
	case errors.Is(err, pi.ErrNotRefuted):
		err = confirm.Wrongf("%w", err)
	case err == nil:
		err = confirm.Certificate(ctx, source, result.Answer, result.Refuted, file)
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

type limitedBuffer []byte

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if len(*b)+len(p) > maxCertificate {
		return 0, fmt.Errorf("the certificate would pass the limit of %d MiB", maxCertificate>>20)
	}
	*b = append(*b, p...)
	return len(p), nil
}

// MaxPiDecimals is the most decimals of π that can be computed.
const MaxPiDecimals = pidigits.MaxDecimals

// ComputePi returns the first n decimals of π in ASCII, without the "3.", cut
// and never rounded. An independent formula confirms them. Progress, unless it
// is nil, is called with each new percentage of the work done.
func ComputePi(ctx context.Context, n int, progress func(percent int)) ([]byte, error) {
	return pidigits.Compute(ctx, n, progress)
}

// RecomputedPi returns the strip of π's first MaxPiDecimals decimals. Unlike
// strip.Pi it uses no stored data: it computes the digits as they are needed.
// Computed, unless it is nil, is called with each new number of decimals.
func RecomputedPi(computed func(decimals int)) strip.Source {
	return &pidigits.Source{Computed: computed}
}
