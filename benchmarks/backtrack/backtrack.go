// Package backtrack forwards to the package of that name under search/.
//
// Deprecated: Use github.com/sudosat/sudosat/search/backtrack.
package backtrack

import "github.com/sudosat/sudosat/search/backtrack"

type (
	// Result is [backtrack.Result].
	Result = backtrack.Result
	// Solver is [backtrack.Solver].
	Solver = backtrack.Solver
)

var (
	// ErrBudget is [backtrack.ErrBudget].
	ErrBudget = backtrack.ErrBudget
	// Textbook is [backtrack.Textbook].
	Textbook = backtrack.Textbook
)
