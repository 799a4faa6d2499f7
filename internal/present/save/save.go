// Package save writes the files that a user asks for.
package save

import (
	"fmt"

	"github.com/moby/sys/atomicwriter"
)

// File puts data under path whole, or not at all.
func File(path string, data []byte) error {
	if err := atomicwriter.WriteFile(path, data, 0o644); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
