// Package suggest words the error for a mistyped name.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown returns the error for a name of the given kind ("solver") that is not
// among known. It offers the nearest known name, or lists them all if none is near.
func Unknown(kind, name string, known []string) error {
	distance := func(to string) int { return levenshtein.ComputeDistance(strings.ToLower(name), to) }
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) <= min(3, len(nearest)/2) {
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, nearest) //nolint:revive,staticcheck // it is a question
	}
	return fmt.Errorf("unknown %s %q; choose from %s", kind, name, strings.Join(known, ", "))
}
