package grid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// oneLine is a line that holds a whole puzzle, taken apart.
type oneLine struct {
	cells []string // the givens, and the regions if nothing sets them apart
	// before and after are the other words: a name, regions, a solution, a rating.
	before, after []string
	form          Form
}

// holdsPuzzle reports whether l is too long, or too well supplied, to be a row.
func (l *line) holdsPuzzle() bool {
	parts := l.takeApart()
	hasOtherWords := parts.form == CharLine && len(parts.before)+len(parts.after) > 0
	return (len(parts.cells) > MaxSize || hasOtherWords) && looksLikeGivens(parts.cells[:len(parts.cells)/2])
}

// takeApart finds the cells of l among its other words.
func (l *line) takeApart() oneLine {
	words := splitWords(l.text)
	if i := slices.IndexFunc(words, isCharGrid); i >= 0 && len(words) != len(words[i]) && len(words) != 2*len(words[i]) {
		i += puzzleAfterSolution(words[i:])
		return oneLine{splitChars(words[i]), words[:i], words[i+1:], CharLine}
	}
	switch l.spelling {
	case byChars:
		return oneLine{cells: l.cells, form: CharLine}
	case byFields:
		if _, whole := squares(len(l.cells)); whole == 0 && l.cells[len(l.cells)-1] == "" {
			return oneLine{cells: l.cells[:len(l.cells)-1], form: NumberLine}
		}
		return oneLine{cells: l.cells, form: NumberLine}
	}
	from, to := longestRun(l.cells)
	return oneLine{l.cells[from:to], l.cells[:from], l.cells[to:], NumberLine}
}

// puzzleAfterSolution returns the place of a later word that the first solves, or 0.
func puzzleAfterSolution(words []string) int {
	size, isSquare := side(len(words[0]))
	if !isSquare || size > MaxSize || strings.ContainsAny(words[0], ".0") {
		return 0
	}
	return max(0, slices.IndexFunc(words, func(word string) bool {
		if word == words[0] || len(word) != size*size {
			return false
		}
		givens, err := parseGivens(splitChars(word), size)
		return err == nil && isSolution(splitChars(words[0]), Puzzle{Size: size, Givens: givens})
	}))
}

// isCharGrid reports whether word is meant as all the givens of a puzzle.
func isCharGrid(word string) bool {
	const shortest = smallestBoxed * smallestBoxed
	_, count := squares(len(word))
	return (len(word) >= 2*shortest || len(word) >= shortest && count == 1) && looksLikeGivens(splitChars(word[:len(word)/2]))
}

// side returns the side of a square of that many cells, and whether there is one.
func side(cells int) (int, bool) {
	size := int(math.Sqrt(float64(cells)))
	return size, size*size == cells
}

// squares returns the size for which this many cells make one square or two,
// and how many. No number is both; count is 0 if it is neither.
func squares(cells int) (size, count int) {
	if size, ok := side(cells); ok {
		return size, 1
	}
	if size, ok := side(cells / 2); ok && cells%2 == 0 {
		return size, 2
	}
	return 0, 0
}

// readOneLine reads a puzzle whose givens are all on the first line.
func (r *Reader) readOneLine() (Entry, error) {
	l := r.lines.peek(0)
	entry, err := Entry{Puzzle: l.puzzle, Line: l.number, Form: CharLine}, l.err
	if l.cells != nil {
		entry.Puzzle, entry.Form, err = l.parsePuzzle()
	}
	err = onLine(entry.Line, err)
	r.listing = !l.inProse
	r.lines.drop(1)
	if p := &entry.Puzzle; p.Size > 0 && p.Regions == nil {
		if m, found := r.findMap(0, p.Size); found {
			if entry.Form == NumberLine {
				entry.Form = Rows
			}
			err = cmp.Or(err, r.readMap(m, p))
		} else {
			err = cmp.Or(err, onLine(entry.Line, p.setBoxes()))
		}
	}
	return entry, err
}

// parsePuzzle leaves the regions nil if l has none. Givens and regions between
// spaces are the contest's form with its line breaks lost, and answered in rows.
func (l *line) parsePuzzle() (p Puzzle, form Form, err error) {
	parts := l.takeApart()
	if hasCells(parts.before) || hasCells(parts.after) {
		return Puzzle{}, parts.form, errors.New("text divides the cells of this line: keep one puzzle a line, and nothing else")
	}
	size, count := squares(len(parts.cells))
	if count == 0 || size > MaxSize {
		return Puzzle{}, parts.form, cellCountError(len(parts.cells))
	}
	p.Size = size
	if p.Givens, err = parseGivens(parts.cells[:size*size], size); err != nil {
		return p, parts.form, err
	}
	labels := parts.cells[size*size:]
	if count == 1 {
		if labels = parts.findLabels(p); labels == nil {
			return p, parts.form, nil
		}
	}
	if parts.form == NumberLine || len(l.bars) == 2*size-1 && size > 1 {
		parts.form = Rows
	}
	if len(labels) != size*size {
		return p, parts.form, labelCountError(len(labels), size)
	}
	if !isMap(labels, size) && fits(labels, size) {
		return p, parts.form, errMapOrGrid
	}
	err = p.setRegions(labels)
	return p, parts.form, err
}

// findLabels returns the region labels among the other words, if there are any.
func (o oneLine) findLabels(p Puzzle) []string {
	for _, words := range [][]string{o.after, o.before} {
		var rest []string
		for _, word := range words {
			switch cells := splitChars(word); {
			case hasBoxes(p.Size) && isSolution(cells, p):
			case len(cells) == len(p.Givens) || len(cells) > len(p.Givens)/2 && isMap(cells, p.Size):
				return cells
			default:
				rest = append(rest, word)
			}
		}
		if cells := splitChars(strings.Join(rest, "")); isMap(cells, p.Size) {
			return cells
		}
		if i := slices.IndexFunc(rest, func(word string) bool { return isMapFragment(splitChars(word), p.Size) }); i >= 0 {
			return splitChars(rest[i])
		}
	}
	return nil
}

func cellCountError(cells int) error {
	size, _ := side(cells)
	if size > MaxSize {
		return fmt.Errorf("%d cells are beyond the limit of %d×%[2]d", cells, MaxSize)
	}
	if cells-size*size > size {
		size++
	}
	want := fmt.Sprintf("%d×%[1]d has %d", size, size*size)
	if half, _ := side((cells + 4) / 2); distance(2*half*half, cells) < distance(size*size, cells) {
		want = fmt.Sprintf("%d×%[1]d with its regions has %d", half, 2*half*half)
	}
	return fmt.Errorf("the line has %s, which make no puzzle: %s", counted(cells, "cell"), want)
}

func distance(a, b int) int { return max(a-b, b-a) }

func labelCountError(labels, size int) error {
	return fmt.Errorf("%s for %s", counted(labels, "region label"), counted(size*size, "cell"))
}

// standsAlone reports whether a line that is short enough for a row is a small
// puzzle instead: 16 cells are a 4×4 sudoku, or a row of a 16×16 one.
func (r *Reader) standsAlone(l *line) bool {
	size, count := squares(len(l.cells))
	switch {
	case l.kind == fillerLine || l.spelling == byFields && slices.Contains(l.cells, ""):
		return false
	case count == 2:
		return l.isSmallJigsaw(size)
	case count == 0 || l.kind == textLine || size < smallestBoxed:
		return false
	case r.listing && !l.afterGap && fits(l.cells, size) && repeats(l.cells, len(l.cells)) > 0:
		return true
	}
	asRows, asPuzzles, height := r.weighRows(size)
	if asRows == asPuzzles {
		return height < len(l.cells)
	}
	return asPuzzles > asRows || height <= size
}

// isSmallJigsaw reports whether l is givens of this size and then regions.
func (l *line) isSmallJigsaw(size int) bool {
	givens, labels := l.cells[:size*size], l.cells[size*size:]
	if every(labels, isLetter) && !every(labels, isX) {
		return looksLikeGivens(givens) && (size == 1 || repeats(labels, len(labels)) > 0)
	}
	return l.kind == rowLine && size > 2 && fits(givens, size) && isMap(labels, size) && misfit(labels, size) == 0
}

// weighRows looks at the upcoming lines of size×size cells. A large digit speaks
// for rows of one large puzzle, and a repeated one for a small puzzle a line.
func (r *Reader) weighRows(size int) (asRows, asPuzzles, height int) {
	width := size * size
	for i := 0; height < width; i++ {
		l := r.lines.peek(i)
		if l.kind == fillerLine {
			continue
		}
		if l.kind != rowLine || distance(len(l.cells), width) > 1 {
			break
		}
		height++
		switch {
		case !fits(l.cells, size):
			asRows++
		case repeats(l.cells, width) > 0:
			asPuzzles++
		}
	}
	return asRows, asPuzzles, height
}
