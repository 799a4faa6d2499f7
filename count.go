package sudosat

import (
	"context"
	"errors"
	"fmt"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/problem/grid"
)

var errLimitReached = errors.New("the limit is reached")

// CountJigsaw counts the solutions of a sudoku through SAT. A count below limit
// is exact; one equal to it means at least so many. The verifier checks each
// solution, that none comes twice, and for an exact count that none is missing.
func CountJigsaw(ctx context.Context, p grid.Puzzle, limit int, options Options) (int, error) {
	if limit < 1 {
		return 0, fmt.Errorf("the limit must be at least 1, not %d", limit)
	}
	backend, err := options.backend("counting goes through SAT, and %s is no SAT solver")
	if err != nil {
		return 0, err
	}
	encoding, err := jigsaw.ParseEncoding(options.Encoding)
	if err != nil {
		return 0, err
	}
	tally := confirm.NewTally(p)
	err = jigsaw.Enumerate(ctx, backend, p, encoding, func(solution grid.Grid) error {
		if err := tally.Add(solution); err != nil || tally.Len() < limit {
			return err
		}
		return errLimitReached
	})
	if err == nil {
		err = tally.Complete(ctx, backend)
	}
	if err != nil && !errors.Is(err, errLimitReached) {
		return 0, err
	}
	return tally.Len(), nil
}
