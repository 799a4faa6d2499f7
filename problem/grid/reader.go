package grid

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
)

// Entry is one puzzle of a file.
type Entry struct {
	Puzzle Puzzle
	// Line is where the puzzle starts, counted from 1.
	Line int
	// Form is the form in which to answer it.
	Form Form
}

// SyntaxError says why one puzzle of a file cannot be read.
type SyntaxError struct {
	// Line is where the fault is, counted from 1.
	Line int
	Err  error
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *SyntaxError) Unwrap() error { return e.Err }

// Reader reads the puzzles of a file one at a time, in constant memory. It
// tells the form of each from its text, so one file may mix forms and sizes.
type Reader struct {
	lines *lineQueue
	// started is set once a puzzle, good or bad, has been returned.
	started bool
	// listing is set while puzzles come one a line. Text among them is then a
	// damaged puzzle, unless it is clearly a title.
	listing bool
	title   line   // the last line skipped as a title
	last    Puzzle // the last one returned, if it is well formed
}

// NewReader returns a Reader of the puzzles in r.
func NewReader(r io.Reader) *Reader { return &Reader{lines: newLineQueue(r)} }

// Next returns the next puzzle, which is well formed and stays valid, or io.EOF
// after the last. A puzzle that cannot be read gives a *SyntaxError beside its
// Line and Form, and the next call goes on after it. Any other error is final.
func (r *Reader) Next() (Entry, error) {
	for {
		entry, err := r.read()
		if r.lines.err != nil && r.lines.peek(0).kind == endOfInput {
			return Entry{}, r.lines.err // what was read may have been cut short
		}
		if entry.Line == 0 && err == nil {
			continue
		}
		isSampleOutput := r.last.isSolvedBy(&entry.Puzzle)
		if r.started, r.last = true, entry.Puzzle; err != nil {
			r.last = Puzzle{}
		}
		if !isSampleOutput {
			return entry, err
		}
	}
}

// All yields what Next returns, up to the end of the input. It goes on after a
// *SyntaxError, and stops after any other error.
func (r *Reader) All() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for {
			entry, err := r.Next()
			_, skippable := errors.AsType[*SyntaxError](err)
			if errors.Is(err, io.EOF) || !yield(entry, err) || err != nil && !skippable {
				return
			}
		}
	}
}

// read consumes a puzzle, or else lines that belong to none and returns nothing.
func (r *Reader) read() (Entry, error) {
	switch first := r.lines.peek(0); {
	case first.kind == endOfInput:
		if !r.started && r.title.number != 0 {
			return Entry{Line: r.title.number}, r.title.errorf("no puzzle found: %s is not a row of cells", excerpt(r.title.text))
		}
		return Entry{}, io.EOF
	case first.kind == puzzleLine || r.standsAlone(first):
		return r.readOneLine()
	case first.kind == textLine:
		return r.readText()
	default:
		return r.readRows()
	}
}

// readText skips a title, and refuses text that may be the remains of a puzzle.
func (r *Reader) readText() (Entry, error) {
	first := *r.lines.peek(0)
	if r.dropStrayMap() {
		return Entry{Line: first.number}, first.errorf("a region map with no givens above it: the givens come first")
	}
	r.lines.drop(1)
	if !r.isTitle(&first) {
		return Entry{Line: first.number, Form: CharLine},
			first.errorf("%s is not a puzzle (a comment starts with #)", excerpt(first.text))
	}
	r.title = first
	return Entry{}, nil
}

// isTitle judges the line that has just been consumed.
func (r *Reader) isTitle(l *line) bool {
	const longestWord = 40
	if len(l.text) > longestWord && !strings.ContainsAny(l.text, " \t,;/") {
		return false
	}
	if len(l.cells) > MaxSize && hasCells(l.cells) {
		return false
	}
	if next := r.lines.peek(0).kind; !r.listing || l.afterGap || next == rowLine || next == fillerLine {
		return true
	}
	word := firstWord(l.text)
	return strings.HasSuffix(l.text, ":") || word != "" && word == firstWord(r.title.text) || remark.MatchString(l.text)
}

func firstWord(text string) string {
	return strings.TrimSuffix(text, strings.TrimLeftFunc(text, unicode.IsLetter))
}

// errorf returns a SyntaxError on line l.
func (l *line) errorf(format string, args ...any) error {
	return &SyntaxError{l.number, fmt.Errorf(format, args...)}
}

// onLine places err on a line, unless it is nil.
func onLine(number int, err error) error {
	if err == nil {
		return nil
	}
	return &SyntaxError{number, err}
}

// excerpt quotes the start of a user's text, with control codes escaped.
func excerpt(text string) string {
	const shown = 24
	if runes := []rune(text); len(runes) > shown {
		text = string(runes[:shown]) + "…"
	}
	return fmt.Sprintf("%q", text)
}

// counted puts a number before a noun: "1 row", "2 rows".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
