package sudosat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/grid"
)

// JigsawItem is one puzzle of a file with its verified result.
type JigsawItem struct {
	grid.Entry
	JigsawResult
	// Unreadable is set, and nothing else, if the puzzle could not be read.
	Unreadable *grid.SyntaxError
}

// SolveJigsaws solves the puzzles of a file on all cores and in constant memory.
// It calls emit with a few items at a time, in the file's order and without
// waiting for more input, and stops at the first error, emit's too. A read that
// is under way then is not interrupted, and its puzzle is dropped.
func SolveJigsaws(ctx context.Context, puzzles *grid.Reader, options Options, emit func([]JigsawItem) error) error {
	b := &batch{unsolved: make(chan JigsawItem, 2*largestChunk), chunks: make(chan *chunk, 8*options.jobs())}
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for range options.jobs() {
		solver, err := options.gridSolver()
		if err != nil {
			return err
		}
		workers.Go(func() { b.work(ctx, solver) })
	}
	go b.read(ctx, puzzles)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case c := <-b.chunks:
			<-c.solved
			if len(c.items) > 0 {
				if err := emit(c.items); err != nil {
					return err
				}
			}
			if errors.Is(c.err, io.EOF) {
				return nil
			}
			if c.err != nil {
				return c.err
			}
		}
	}
}

// A worker takes puzzles in chunks of about chunkTime: quick ones in bulk, so
// that handing them over costs little, and slow ones singly, so that no core idles.
const (
	chunkTime    = 2 * time.Millisecond
	largestChunk = 512
)

type batch struct {
	unsolved chan JigsawItem
	readErr  error // set before unsolved is closed

	taking sync.Mutex // keeps chunks in the file's order
	chunks chan *chunk
}

type chunk struct {
	items  []JigsawItem
	err    error // what ends the batch after items
	solved chan struct{}
}

func (b *batch) read(ctx context.Context, puzzles *grid.Reader) {
	defer close(b.unsolved)
	for {
		entry, err := puzzles.Next()
		unreadable, skippable := errors.AsType[*grid.SyntaxError](err)
		if err != nil && !skippable {
			b.readErr = err
			return
		}
		select {
		case b.unsolved <- JigsawItem{Entry: entry, Unreadable: unreadable}:
		case <-ctx.Done():
			b.readErr = ctx.Err()
			return
		}
	}
}

func (b *batch) work(ctx context.Context, solver *engine.GridSolver) {
	for size := 1; ; {
		c := b.take(ctx, size)
		if c == nil {
			return
		}
		start := time.Now()
		c.solve(ctx, solver)
		if c.err != nil {
			return
		}
		if time.Since(start) < chunkTime {
			size = min(2*size, largestChunk)
		} else {
			size = max(size/2, 1)
		}
	}
}

// take waits for one puzzle and adds those that are ready, up to size. It
// returns nil once ctx has ended.
func (b *batch) take(ctx context.Context, size int) *chunk {
	b.taking.Lock()
	defer b.taking.Unlock()
	c := &chunk{items: make([]JigsawItem, 0, size), solved: make(chan struct{})}
	select {
	case item, more := <-b.unsolved:
		if !more {
			c.err = b.readErr
			break
		}
		c.items = append(c.items, item)
		for range min(size-1, len(b.unsolved)) {
			c.items = append(c.items, <-b.unsolved)
		}
	case <-ctx.Done():
		return nil
	}
	select {
	case b.chunks <- c:
		return c
	case <-ctx.Done():
		return nil
	}
}

func (c *chunk) solve(ctx context.Context, solver *engine.GridSolver) {
	defer close(c.solved)
	for i := range c.items {
		item := &c.items[i]
		if item.Unreadable != nil {
			continue
		}
		var err error
		if item.JigsawResult, err = solveJigsaw(ctx, solver, item.Puzzle); err != nil {
			c.items, c.err = c.items[:i], fmt.Errorf("line %d: %w", item.Line, err)
			return
		}
	}
}
