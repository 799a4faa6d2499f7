package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// square is the upcoming lines that hold, or should hold, one puzzle's givens.
type square struct {
	size int
	rows []*line
	end  int   // the place in the queue after its last line
	err  error // why the lines make no square
}

// readRows reads a puzzle that has a line a row. It returns nothing if the
// first line turns out to be a heading or padding.
func (r *Reader) readRows() (Entry, error) {
	s := r.findSheet()
	if s.rows == nil {
		s = r.findSquare()
	}
	if s.rows == nil {
		if first := r.lines.peek(0); first.kind == rowLine {
			first.kind = textLine
		} else {
			r.lines.drop(1)
		}
		return Entry{}, nil
	}
	if first := s.rows[0]; r.isDamagedLine(s) {
		first.kind = puzzleLine
		r.lines.drop(r.indexOf(first))
		return Entry{}, nil
	}
	r.listing = false
	entry := Entry{Line: s.rows[0].number, Form: Rows}
	p, err := s.parse()
	if s.err != nil && len(s.rows) == s.size-1 && r.title.number == entry.Line-1 && len(r.title.cells) == s.size {
		err = r.title.errorf("%s is either a title above a puzzle that lacks a row, or a row with text in it", excerpt(r.title.text))
	}
	m, found := r.findMap(s.end, s.size)
	if !found {
		m, found = r.findFragment(s.end, s.size)
	}
	if !found {
		if err == nil {
			err = onLine(entry.Line, r.setFrameBoxes(s, &p))
		}
		r.lines.drop(s.end)
	} else {
		r.lines.drop(s.end)
		m.start, m.end = m.start-s.end, m.end-s.end
		err = cmp.Or(err, r.readMap(m, &p))
	}
	entry.Puzzle = p
	return entry, err
}

// isDamagedLine reports whether s starts with the remains of a one-line puzzle,
// which keep their own place in the output.
func (r *Reader) isDamagedLine(s square) bool {
	if s.err == nil || len(s.rows) == 1 {
		return s.err != nil
	}
	return r.listing && !s.rows[0].afterGap && (len(s.rows) < s.size-1 || len(s.rows[0].cells) != len(s.rows[1].cells))
}

func (r *Reader) indexOf(l *line) (i int) {
	for r.lines.peek(i) != l {
		i++
	}
	return i
}

// parse returns the puzzle of s without its regions.
func (s square) parse() (p Puzzle, err error) {
	p.Size = s.size
	for _, row := range s.rows {
		if slices.ContainsFunc(row.cells, isUndecodable) {
			return p, row.errorf("this row has a character that is not UTF-8: save the file as UTF-8")
		}
	}
	if s.err != nil {
		return p, s.err
	}
	cells := make([]string, 0, s.size*s.size)
	for i, row := range s.rows {
		if len(row.cells) != s.size {
			return p, row.errorf("row %d has %s, not %d", i+1, counted(len(row.cells), "cell"), s.size)
		}
		cells = append(cells, row.cells...)
	}
	if err := s.checkDoubts(cells); err != nil {
		return p, onRow(s.rows, err)
	}
	p.Givens, err = parseGivens(cells, s.size)
	return p, onRow(s.rows, err)
}

func isUndecodable(cell string) bool { return strings.ContainsRune(cell, utf8.RuneError) }

// checkDoubts refuses the squares that can be read in a second way.
func (s square) checkDoubts(cells []string) error {
	small, isSquare := side(s.size)
	if isSquare && small >= smallestBoxed && hasBoxes(small) && s.rows[0].spelling == byChars &&
		s.rows[0].bars == nil && fits(cells, small) {
		return fmt.Errorf("these lines could be one %d×%[1]d puzzle or %[1]d puzzles of %d×%[2]d: "+
			"put spaces between the cells of one, or # lines between several", s.size, small)
	}
	firstColumn := make([]string, s.size)
	for i, row := range s.rows {
		firstColumn[i] = row.cells[0]
	}
	if s.size > smallestBoxed && cellValue(cells[0], s.size) <= 0 && countsUp(cells[1:s.size]) && countsUp(firstColumn[1:]) {
		return fmt.Errorf("the first row and column could be headings or givens of a %d×%[1]d puzzle: remove headings", s.size)
	}
	return nil
}

// countsUp reports whether cells run 0 1 2, 1 2 3 or a b c.
func countsUp(cells []string) bool {
	first := cellValue(cells[0], MaxSize)
	for i, cell := range cells {
		if cellValue(cell, MaxSize) != first+i {
			return false
		}
	}
	return first == 0 || first == 1 || first == 10
}

// findSquare finds the rows that start at the first line, or none if that line
// is no part of them. All the rows of a run must be accounted for: otherwise
// one that is missing or extra would silently shift the puzzles below it.
func (r *Reader) findSquare() square {
	size := r.commonWidth()
	r.restoreBlankRows(size)
	first := r.lines.peek(0)
	if first.kind != rowLine || r.isHeading(size) {
		return square{}
	}
	run := r.rowsFrom(0, size)
	height := r.heightOf(run, size)
	s := square{size: size, rows: run[:height], end: r.indexOf(run[height-1]) + 1}
	if height != size {
		s.err = onLine(first.number, heightError(height, size))
	}
	return s
}

func heightError(height, width int) error {
	hint := "a puzzle has as many rows as columns"
	switch {
	case width == 2*height:
		hint = "regions go below the givens, not beside them"
	case distance(height, width) == 1:
		hint = "a row or column is missing, extra, or a heading"
	}
	return fmt.Errorf("found %s of %s: %s", counted(height, "row"), counted(width, "cell"), hint)
}

// commonWidth is the width that two of the next three rows have, or the first's.
func (r *Reader) commonWidth() int {
	var widths []int
	for i := 0; len(widths) < 3 && i < MaxSize; i++ {
		if l := r.lines.peek(i); l.kind == rowLine {
			widths = append(widths, len(l.cells))
		} else if l.kind != fillerLine {
			break
		}
	}
	switch {
	case len(widths) == 0:
		return 0
	case len(widths) == 3 && widths[1] == widths[2]:
		return widths[1]
	}
	return widths[0]
}

// isHeading reports whether the first line is a count, a size or a date.
func (r *Reader) isHeading(size int) bool {
	first, next := r.lines.peek(0), r.lines.peek(1)
	if len(first.cells) == 1 {
		hasRegion := len(next.cells) == 1 && (isLetter(next.cells[0]) || fits(next.cells, 1))
		isAll := !r.started && next.kind == endOfInput
		return !isAll && !hasRegion
	}
	if len(first.cells) == size {
		return false
	}
	below := len(r.rowsFrom(1, size))
	return below > 0 && below%size == 0
}

// rowsFrom returns the rows from start up to other text, or another size.
func (r *Reader) rowsFrom(start, size int) (run []*line) {
	for i := start; ; i++ {
		l := r.lines.peek(i)
		if l.kind == fillerLine {
			continue
		}
		between := len(run) > 0 && len(run)%size == 0
		if l.kind != rowLine || between && (len(l.cells) != size || every(l.cells, isLetter)) {
			return run
		}
		run = append(run, l)
	}
}

// heightOf returns how many rows of run belong to its first puzzle: size, or as
// many as must go with the fault. Empty lines may part puzzles or only bands.
func (r *Reader) heightOf(run []*line, size int) int {
	paragraph := 1 + slices.IndexFunc(run[1:], func(l *line) bool { return l.afterGap })
	if paragraph == 0 {
		paragraph = len(run)
	}
	if len(run) <= size {
		return len(run)
	}
	if m, found := r.findMap(r.indexOf(run[size-1])+1, size); paragraph%size == 0 || found && m.misfit == 0 {
		return size
	}
	outOfSight := r.lines.peek(lookahead-1).kind != endOfInput && r.indexOf(run[len(run)-1]) >= lookahead-MaxSize
	switch {
	case paragraph < len(run) && distance(paragraph, size) <= size/smallestBoxed && !run[size].afterGap:
		return paragraph
	case len(run)%size == 0 || outOfSight:
		return size
	}
	return len(run)
}
