// Package ordered runs jobs at once and hands over their results in order.
package ordered

import (
	"context"
	"iter"
)

// Map calls work on up to jobs inputs at once, and emit on each result in the
// order of the inputs. It returns the first error in that order, without waiting
// for work in progress, whose context it cancels.
func Map[In, Out any](ctx context.Context, jobs int, inputs iter.Seq[In],
	work func(context.Context, In) (Out, error), emit func(Out) error,
) error {
	type result struct {
		value Out
		err   error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pending := make(chan chan result, jobs-1) // one more is being waited for
	var stopped error
	go func() {
		defer close(pending)
		for input := range inputs {
			done := make(chan result, 1)
			select {
			case pending <- done:
			case <-ctx.Done():
				stopped = ctx.Err()
				return
			}
			go func() {
				value, err := work(ctx, input)
				done <- result{value, err}
			}()
		}
	}()
	for done := range pending {
		r := <-done
		if r.err != nil {
			return r.err
		}
		if err := emit(r.value); err != nil {
			return err
		}
	}
	return stopped
}
