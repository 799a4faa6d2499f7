package grid

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sudosat/sudosat/problem/internal/text"
)

const (
	// maxLineBytes holds the largest puzzle, regions and quotes included.
	maxLineBytes = 64 << 10
	// maxSkippedBytes is how far the end of an overlong line is looked for.
	maxSkippedBytes = 64 << 20
	// lookahead is how many lines can be seen before the first is consumed.
	lookahead = 512
)

var (
	errLongLine    = fmt.Errorf("the line is longer than the limit of %d KiB", maxLineBytes>>10)
	errEndlessLine = fmt.Errorf("%w, and has no end within %d MiB: the rest is not read", errLongLine, maxSkippedBytes>>20)
	errNotText     = errors.New("not a text file: save it as plain text or CSV, in UTF-8")
	errSavedGame   = errors.New("this is a saved game of Solo: copy the game ID instead")
)

// lineQueue reads lines on demand, leaving out empty lines and comments.
type lineQueue struct {
	scanner *bufio.Scanner
	ring    [lookahead]line
	head    int
	length  int
	number  int // of the last line scanned
	skipped int // bytes passed over in that line, if it is overlong
	end     line
	ended   bool
	err     error // from the underlying reader

	inProse  []string // the grids of that line that are still to be queued
	plain    plainParser
	sections sdkSections
}

func newLineQueue(r io.Reader) *lineQueue {
	q := &lineQueue{scanner: bufio.NewScanner(text.NewReader(r))}
	q.scanner.Buffer(make([]byte, 2*maxLineBytes), 0)
	q.scanner.Split(q.split)
	return q
}

// peek returns the i-th line that is not consumed, which stays in place until
// it is. Lines out of sight read as the end of the input.
func (q *lineQueue) peek(i int) *line {
	for q.length <= i && q.length < lookahead && !q.ended {
		q.scan()
	}
	if i >= q.length {
		return &q.end
	}
	return &q.ring[(q.head+i)%lookahead]
}

// drop consumes n lines that have been peeked at.
func (q *lineQueue) drop(n int) {
	for range n {
		q.ring[q.head] = line{}
		q.head = (q.head + 1) % lookahead
	}
	q.length -= n
}

// scan adds a line to the queue, unless the input ends first.
func (q *lineQueue) scan() {
	l := &q.ring[(q.head+q.length)%lookahead]
	for len(q.inProse) == 0 {
		if !q.scanner.Scan() {
			q.ended, q.err = true, q.scanner.Err()
			return
		}
		q.number++
		if l.number = q.number; !q.fill(l, q.scanner.Bytes()) {
			continue
		}
		if q.inProse = l.gridsInProse(); q.inProse == nil {
			q.length++
			return
		}
	}
	*l = line{number: q.number, afterGap: true, inProse: true}
	l.classify(q.inProse[0])
	q.inProse = q.inProse[1:]
	q.length++
}

// fill makes l the line with this text, and reports whether it matters.
func (q *lineQueue) fill(l *line, raw []byte) bool {
	skipped := q.skipped
	q.skipped = 0
	switch {
	case q.number == 1 && bytes.IndexByte(raw, 0) >= 0:
		l.kind, l.err, q.ended = puzzleLine, errNotText, true
	case q.number == 1 && bytes.HasPrefix(raw, []byte("SAVEFILE:")):
		l.kind, l.err, q.ended = puzzleLine, errSavedGame, true
	case skipped > maxSkippedBytes:
		l.kind, l.err, q.ended = puzzleLine, errEndlessLine, true
	case skipped+len(raw) > maxLineBytes:
		l.kind, l.err = puzzleLine, errLongLine
	case !q.sections.skipping && q.plain.parse(raw, &l.puzzle):
		l.kind = puzzleLine
	default:
		content := keepHashBlanks(normalize(string(raw)))
		if strings.Trim(content, " ") == "" {
			l.afterGap = true
			return false
		}
		if q.sections.skip(content) || isComment(content) {
			return false
		}
		l.classify(content)
	}
	return true
}

// split ends lines at LF, CRLF or CR. Of an overlong line it yields only the
// tail, and counts the rest in q.skipped.
func (q *lineQueue) split(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 && cr+1 < len(data) {
		if data[cr+1] == '\n' {
			return cr + 2, data[:cr], nil
		}
		return cr + 1, data[:cr], nil
	}
	switch {
	case end < len(data):
		return end + 1, data[:end], nil
	case atEOF && end > 0, q.skipped > maxSkippedBytes:
		return end, data, nil
	case end > maxLineBytes+1:
		q.skipped += end - 1
		return end - 1, nil, nil // the last byte may be the CR of a CRLF
	}
	return 0, nil, nil
}

// sdkSections follows the sections of SadMan's .sdk files, in which a player's
// progress, pencil marks and colours may come after the puzzle.
type sdkSections struct {
	seenPuzzle bool
	skipping   bool
}

// skip reports whether the line is a section's header, or in a section that
// holds no puzzle.
func (s *sdkSections) skip(text string) bool {
	name, opens := strings.CutPrefix(strings.TrimSpace(text), "[")
	name, closes := strings.CutSuffix(name, "]")
	if !opens || !closes || len(firstWord(name)) < 2 {
		return s.skipping
	}
	isPuzzle := strings.EqualFold(firstWord(name), "Puzzle")
	s.seenPuzzle = s.seenPuzzle || isPuzzle
	s.skipping = s.seenPuzzle && !isPuzzle
	return true
}
