// Package bandjoin forwards to the package of that name under search/.
//
// Deprecated: Use sudosat.SolveF1 or SolveF2 with the solver "backtrack", or
// github.com/sudosat/sudosat/search/bandjoin for the search alone.
package bandjoin

import (
	"context"

	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/solve/engine"
)

// Solve carries out task on one thread. With an error, the result is what was known by then.
func Solve(ctx context.Context, task pi.Task) (pi.Result, error) {
	return engine.Engine{Method: engine.Backtrack}.SolveRows(ctx, task, 1, false)
}
