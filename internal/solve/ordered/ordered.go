// Package ordered runs jobs at once and hands over their results in order.
package ordered

import (
	"cmp"
	"context"
	"iter"
	"sync"
	"time"
)

// A worker takes items in chunks of about chunkTime: quick ones in bulk, so
// that handing them over costs little, and slow ones singly, so that no core idles.
const (
	chunkTime    = 2 * time.Millisecond
	largestChunk = 512
)

// Map has workers, numbered from 0, call work on each item, in constant memory.
// It calls emit with a few finished items at a time, in their order and without
// waiting for more, and stops at the first error in that order, emit's too. It
// does not wait for an item that is still to be yielded then.
func Map[T any](ctx context.Context, workers int, items iter.Seq[T], work func(ctx context.Context, worker int, item *T) error, emit func([]T) error) error {
	q := &queue[T]{waiting: make(chan T, 2*largestChunk), chunks: make(chan *chunk[T], 8*workers)}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for worker := range workers {
		running.Go(func() { q.serve(ctx, func(item *T) error { return work(ctx, worker, item) }) })
	}
	go q.fill(ctx, items)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case c := <-q.chunks:
			<-c.done
			if len(c.items) == 0 {
				return c.err
			}
			if err := cmp.Or(emit(c.items), c.err); err != nil {
				return err
			}
		}
	}
}

type queue[T any] struct {
	waiting chan T     // closed after the last item
	taking  sync.Mutex // keeps chunks in order
	chunks  chan *chunk[T]
}

// chunk is empty at the end of the items, or if the first of its own failed.
type chunk[T any] struct {
	items []T
	err   error // what ends the run after items
	done  chan struct{}
}

func (q *queue[T]) fill(ctx context.Context, items iter.Seq[T]) {
	for item := range items {
		select {
		case q.waiting <- item:
		case <-ctx.Done():
			return
		}
	}
	close(q.waiting)
}

func (q *queue[T]) serve(ctx context.Context, work func(*T) error) {
	for size := 1; ; {
		c := q.take(ctx, size)
		if c == nil {
			return
		}
		start := time.Now()
		for i := 0; i < len(c.items); i++ {
			if c.err = work(&c.items[i]); c.err != nil {
				c.items = c.items[:i]
			}
		}
		if close(c.done); c.err != nil || len(c.items) == 0 {
			return
		}
		if time.Since(start) < chunkTime {
			size = min(2*size, largestChunk)
		} else {
			size = max(size/2, 1)
		}
	}
}

// take waits for one item and adds those that are ready, up to size. It returns nil once ctx has ended.
func (q *queue[T]) take(ctx context.Context, size int) *chunk[T] {
	q.taking.Lock()
	defer q.taking.Unlock()
	c := &chunk[T]{items: make([]T, 0, size), done: make(chan struct{})}
	select {
	case item, more := <-q.waiting:
		if more {
			c.items = append(c.items, item)
		}
		for range min(size-1, len(q.waiting)) {
			c.items = append(c.items, <-q.waiting)
		}
	case <-ctx.Done():
		return nil
	}
	select {
	case q.chunks <- c:
		return c
	case <-ctx.Done():
		return nil
	}
}
