package pi

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
)

// Options say how Solve uses a SAT solver.
type Options struct {
	Backend sat.Backend
	// Jobs is the number of solves to run at once; 0 means 1.
	Jobs int
	// NoPruning gives every band of every cube to the solver.
	NoPruning bool
	// CostlyStart suits a solver that starts a process for each solve: it gets
	// hundreds of cubes in one formula.
	CostlyStart bool
}

// bandsPerFormula is the size at which a formula takes no more cubes. A solver
// in this process is quickest when its tables stay in the cache.
func (o Options) bandsPerFormula() int {
	if o.CostlyStart {
		return 1 << 16
	}
	return 1 << 9
}

// Solve carries out task through SAT. With an error, the result is what was
// known by then.
func Solve(ctx context.Context, task Task, options Options) (Result, error) {
	return Climb(ctx, task, func(ctx context.Context, table *band.Table, bound strip.Offset, stats *Stats, found func(strip.Answer)) error {
		start := time.Now()
		p := &pass{
			Options: options, anySudoku: task.AnySudoku, found: found, stats: stats,
			index: newIndex(table), batches: batches(table, options.bandsPerFormula()),
			memory: semaphore.NewWeighted(band.Limit), bound: bound,
		}
		p.end = len(p.batches)
		stats.EncodeTime += time.Since(start)
		return p.run(ctx)
	})
}

// batch is the cubes of one formula.
type batch struct {
	cubes []band.Cube
	bands int
}

// batches deals out all cubes, in runs of about size bands.
func batches(table *band.Table, size int) []batch {
	cubes := band.AllCubes()
	var all []batch
	first, bands := 0, 0
	for i, c := range cubes {
		bands += 1 + len(table.Groups[c[0]]) + len(table.Groups[c[1]]) + len(table.Groups[c[2]])
		if bands >= size || i == len(cubes)-1 {
			all = append(all, batch{cubes[first : i+1], bands})
			first, bands = i+1, 0
		}
	}
	return all
}

// pass takes each cube once, under a bound that falls with each model. A cube
// that is refuted stays so as the bound falls.
type pass struct {
	Options
	anySudoku bool
	index     *index
	batches   []batch
	// memory limits the bands in the solvers at one time, however many jobs there are.
	memory *semaphore.Weighted

	mu    sync.Mutex // guards the rest
	found func(strip.Answer)
	stats *Stats
	bound strip.Offset
	// The batches from next up to end are still to be taken.
	next, end int
}

func (p *pass) run(ctx context.Context) error {
	workers, ctx := errgroup.WithContext(ctx)
	for range min(max(p.Jobs, 1), len(p.batches)) {
		workers.Go(func() error {
			w := &worker{pass: p, formula: formula{index: p.index}}
			for number, ok := p.take(); ok; number, ok = p.take() {
				if err := w.exhaust(ctx, number); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

func (p *pass) take() (number int, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.next++
	return p.next - 1, p.next <= p.end
}

func (p *pass) currentBound() strip.Offset {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.bound
}

// record takes a sudoku from a batch. If any will do, the earliest batch wins,
// so that the answer does not depend on how the threads ran.
func (p *pass) record(answer strip.Answer, number int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.anySudoku && number < p.end:
		p.end = number
	case !p.anySudoku && answer.LargestOffset() <= p.bound:
		p.bound = answer.LargestOffset() - 1
	default:
		return
	}
	p.found(answer)
}

type worker struct {
	*pass
	formula formula
}

// exhaust solves a batch again and again, until it has no better sudoku.
func (w *worker) exhaust(ctx context.Context, number int) error {
	b := w.batches[number]
	weight := int64(min(b.bands, band.Limit))
	if err := w.memory.Acquire(ctx, weight); err != nil {
		return err
	}
	defer w.memory.Release(weight)
	for {
		answer, err := w.findSudoku(ctx, b.cubes, w.currentBound())
		if err != nil {
			return err
		}
		if answer == nil {
			w.countRefuted(b.cubes)
			return nil
		}
		if w.record(*answer, number); w.anySudoku {
			return nil
		}
	}
}

// findSudoku adds a layer of clauses only when the ones before have a model.
func (w *worker) findSudoku(ctx context.Context, cubes []band.Cube, bound strip.Offset) (*strip.Answer, error) {
	f := &w.formula
	if model, err := w.solveAfter(ctx, func() { f.start(cubes, bound, !w.NoPruning) }); model == nil {
		return nil, err
	}
	if model, err := w.solveAfter(ctx, f.addPartners); model == nil {
		return nil, err
	}
	for _, addLayer := range []func(){f.addColumns, f.addPlaces} {
		model, err := w.solveAfter(ctx, addLayer)
		if model == nil {
			return nil, err
		}
		answer, err := f.decode(model)
		if err != nil {
			return nil, err
		}
		if !overlaps(answer) {
			return &answer, nil
		}
	}
	return nil, fmt.Errorf("%w: two of its rows overlap", ErrBadModel)
}

// solveAfter encodes, and returns the formula's model, or nil if it has none.
func (w *worker) solveAfter(ctx context.Context, encode func()) (sat.Model, error) {
	f, start := &w.formula, time.Now()
	encode()
	encoded := time.Now()
	w.mu.Lock()
	w.stats.EncodeTime += encoded.Sub(start)
	w.mu.Unlock()
	if len(f.cubes) == 0 {
		return nil, nil
	}
	status, model, err := sat.Solve(ctx, w.Backend, &f.CNF)
	solved := time.Now()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stats.SolveTime += solved.Sub(encoded)
	w.stats.Solves++
	w.stats.Vars += f.NumVars()
	w.stats.Clauses += f.NumClauses()
	switch {
	case err != nil || status == sat.Unsatisfiable:
		return nil, err
	case model == nil:
		return nil, fmt.Errorf("%w: it is missing", ErrBadModel)
	}
	return model, nil
}

func (w *worker) countRefuted(cubes []band.Cube) {
	f, bands := &w.formula, 0
	for _, c := range cubes {
		for _, left := range c {
			bands += len(f.index.Group(left, f.bound))
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stats.PrunedCubes += len(cubes) - len(f.cubes)
	w.stats.SolverCubes += len(f.cubes)
	w.stats.CubeBands += bands
	for _, c := range f.cubes {
		bands -= len(c.groups[0].kept) + len(c.groups[1].kept) + len(c.groups[2].kept)
	}
	w.stats.PrunedBands += bands
}
