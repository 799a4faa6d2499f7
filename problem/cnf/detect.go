package cnf

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
)

// A wrong guess at the format can only cause a rejection: an accepted proof
// has had each of its steps checked, however they were read.

// maxLookahead bounds the bytes held to find a proof's first addition.
const maxLookahead = 1 << 26

var textDeletion = regexp.MustCompile(`^d\s+-?\d+\s`)

// isBinary looks past the first byte, since text can start with 'd' too. Text
// has no zero byte, but neither has the start of a very long binary step.
func isBinary(start []byte) bool {
	if len(start) == 0 || start[0] != 'a' && start[0] != 'd' {
		return false
	}
	return bytes.IndexByte(start, 0) >= 0 || len(start) >= bufferSize && !textDeletion.Match(start)
}

// lookahead returns the unread bytes of in, at least as many as satisfy enough.
func lookahead(in *scanner, enough func([]byte) bool) []byte {
	for size := bufferSize; ; size *= 2 {
		in.need(size)
		if in.err != nil || size >= maxLookahead || enough(in.unread) {
			return in.unread
		}
	}
}

// isTextLRAT reports whether the first line is "ID d ..." or "ID ... 0 ... 0".
// A DRAT line with two lemmas differs in that it starts with no fresh ID.
func isTextLRAT(in *scanner, f *Formula) bool {
	in.peek()
	start := lookahead(in, func(b []byte) bool { return bytes.ContainsAny(b, "\r\n") })
	if end := bytes.IndexAny(start, "\r\n"); end >= 0 {
		start = start[:end]
	}
	line := &scanner{unread: start, err: io.EOF}
	id, err := line.decimal()
	if next, _ := line.peek(); err == nil && (next == 'd' || next == 'D') {
		return id > 0 || f.NumClauses() == 0
	}
	zeros := 0
	for n := id; err == nil; n, err = line.decimal() {
		if n == 0 {
			zeros++
		}
	}
	return zeros == 2 && (id > int64(f.NumClauses()) || id > int64(f.NumVars()))
}

// isBinaryLRAT looks at the first steps. An addition starts with a fresh ID, and
// hints follow its literals where DRAT has the next 'a' or 'd'. Hints can be
// spelled like those too; then all of the steps must make sense as LRAT.
func isBinaryLRAT(in *scanner, f *Formula) bool {
	start := skipDeletions(lookahead(in, func(b []byte) bool { return len(skipDeletions(b)) >= bufferSize/2 }))
	if len(start) == 0 {
		return false
	}
	lastID := int64(f.NumClauses())
	if id, err := (&scanner{unread: start[1:], err: io.EOF}).packed(); err != nil || id <= lastID {
		return false
	}
	for step := range bytes.SplitAfterSeq(start, []byte{0}) {
		if len(step) > 0 && step[0] != 'a' && step[0] != 'd' {
			return true
		}
	}
	steps := ProofReader{in: &scanner{unread: start, err: io.EOF}, format: ProofFormat{LRAT: true, Binary: true}}
	for {
		step, err := steps.Next()
		if err != nil {
			return errors.Is(err, io.EOF) || in.err == nil && lastID > int64(f.NumClauses()) // the look ends inside a step
		}
		isUnknown := func(id int64) bool { return id > lastID || id < 0 && len(step.Lits) == 0 } // only RAT hints are negative
		if !step.Delete && step.ID <= lastID || slices.ContainsFunc(step.Refs, isUnknown) {
			return false
		}
		lastID = max(lastID, step.ID)
	}
}

// skipDeletions passes over binary deletions, which DRAT and LRAT spell alike.
func skipDeletions(steps []byte) []byte {
	for len(steps) > 0 && steps[0] == 'd' {
		_, steps, _ = bytes.Cut(steps, []byte{0})
	}
	return steps
}
