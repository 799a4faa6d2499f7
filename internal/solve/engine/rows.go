package engine

import (
	"context"
	"errors"
	"time"

	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/search/bandjoin"
)

// SolveRows cuts a sudoku from a strip. Every method other than SAT is the band
// join, which is quicker than SAT on every strip tried, so Auto never turns to SAT.
func (e Engine) SolveRows(ctx context.Context, task pi.Task, jobs int, noPruning bool) (pi.Result, error) {
	if e.Method == SAT {
		result, err := pi.Solve(ctx, task, pi.Options{Backend: e.Backend, Jobs: jobs, NoPruning: noPruning, CostlyStart: sat.HasCostlyStart(e.Backend)})
		if errors.Is(err, pi.ErrBadModel) {
			err = confirm.Wrongf("%w", err)
		}
		return result, err
	}
	return pi.Climb(ctx, task, func(ctx context.Context, table *band.Table, bound strip.Offset, stats *pi.Stats, found func(strip.Answer)) error {
		start := time.Now()
		pairs, err := bandjoin.Search(ctx, table, bound, func(answer strip.Answer) bool {
			found(answer)
			return !task.AnySudoku
		})
		stats.Nodes, stats.SolveTime = stats.Nodes+pairs, stats.SolveTime+time.Since(start)
		return err
	})
}
