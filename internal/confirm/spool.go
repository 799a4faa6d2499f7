package confirm

import (
	"bytes"
	"io"
	"os"
)

// spoolMemory is how much of a proof is held in memory.
const spoolMemory = 16 << 20

// spool holds a proof until its verdict is known: the start in memory, and the
// rest in a temporary file.
type spool struct {
	memory int // the length at which head is full
	head   []byte
	rest   *os.File
	size   int64
}

func (s *spool) Write(p []byte) (n int, err error) {
	if len(s.head) < s.memory {
		s.head = append(s.head, p...)
		s.size += int64(len(p))
		return len(p), nil
	}
	if s.rest == nil {
		if s.rest, err = os.CreateTemp("", "sudosat-proof-"); err != nil {
			return 0, err
		}
		// Where an open file can be removed, not even a kill leaves it behind.
		_ = os.Remove(s.rest.Name())
	}
	n, err = s.rest.Write(p)
	s.size += int64(n)
	return n, err
}

func (s *spool) reader() io.Reader {
	return io.MultiReader(bytes.NewReader(s.head), io.NewSectionReader(s.rest, 0, s.size-int64(len(s.head))))
}

func (s *spool) clear() {
	if s.rest != nil {
		s.rest.Close()
		_ = os.Remove(s.rest.Name())
	}
	*s = spool{memory: s.memory}
}
