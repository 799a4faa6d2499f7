// Package confirm is the one gate between a solver's answer and everyone who
// uses it: the library, the judge, the generator and the benchmark harness.
//
// Each check takes a problem as it was read and an answer as it will be printed,
// and has verify/ work out from those two alone what must be true. It returns
//
//   - nil if the answer is confirmed,
//   - an error that wraps ErrContradiction if the answer is wrong,
//   - any other error if it cannot tell.
//
// A solver comes in only to find proofs, and nothing that it says is trusted.
package confirm

import (
	"errors"
	"fmt"
)

// ErrContradiction marks an answer that the verifier found to be wrong.
var ErrContradiction = errors.New("the verifier contradicts the solver")

// Wrongf returns an ErrContradiction with its cause.
func Wrongf(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrContradiction, fmt.Errorf(format, args...))
}
