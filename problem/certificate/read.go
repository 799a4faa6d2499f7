package certificate

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/problem/internal/text"
	"github.com/sudosat/sudosat/problem/strip"
)

// maxPart is the most text that the claim, or one cube, may take. It keeps a
// small file from expanding into all of the memory.
const maxPart = 128 << 20

// maxLine has room for a clause of every band. Finding a line's end takes
// quadratic time, so it is no larger.
const maxLine = 16 << 20

// SyntaxError says where and why a text is not a certificate.
type SyntaxError struct {
	Line  int // of the uncompressed text
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Reader reads a certificate one cube at a time.
type Reader struct {
	Claim Claim

	lines *bufio.Scanner
	// line is the first that has not been taken, and nil at the end.
	line         []byte
	number, part int
	err          error // the first one
	cube         Cube
	clause       []cnf.Lit
}

// NewReader reads a certificate's claim. The text may have been uncompressed.
func NewReader(file io.Reader) (*Reader, error) {
	r := &Reader{}
	file, err := text.Unpack(file, func(cause string) error { return &SyntaxError{max(r.number, 1), cause} })
	if err != nil {
		return nil, err
	}
	r.lines = bufio.NewScanner(text.NewReader(file))
	r.lines.Buffer(make([]byte, 64<<10), maxLine)
	r.advance()
	r.readClaim()
	return r, r.err
}

func (r *Reader) readClaim() {
	r.require(title, 1, func(words []string) {
		if version := r.integer(words[0]); version > Version {
			r.err = fmt.Errorf("the certificate has version %d, and this sudosat reads version %d", version, Version)
		} else if version != Version {
			r.fail("there is no version %d", version)
		}
	})
	r.require("bound", 1, func(words []string) { r.Claim.Bound = strip.Offset(r.integer(words[0])) })
	if r.startsWith("answer") {
		r.Claim.Answer = &strip.Answer{}
		for i := range r.Claim.Answer {
			r.require("answer", 2, func(words []string) {
				r.Claim.Answer[i] = strip.Window{Row: r.row(words[0]), Offset: strip.Offset(r.integer(words[1]))}
			})
		}
	}
	for r.startsWith("band") {
		r.require("band", 3, func(words []string) {
			r.Claim.Bands = append(r.Claim.Bands, [3]strip.Row{r.row(words[0]), r.row(words[1]), r.row(words[2])})
		})
	}
}

// Next returns the next cube, which lasts until the next call, or io.EOF.
func (r *Reader) Next() (*Cube, error) {
	if r.line == nil && r.err == nil {
		return nil, io.EOF
	}
	cube := &r.cube
	r.part, cube.Facts, cube.Proof = 0, cube.Facts[:0], cube.Proof[:0]
	cube.Formula.Reset()
	r.require("cube", 3, func(words []string) { cube.Groups = [3]string(words) })
	for ; r.startsWith("group") || r.startsWith("row"); r.advance() {
		cube.Facts = append(cube.Facts, r.fact(strings.Fields(string(r.line))))
	}
	for ; r.line != nil && !r.startsWith("proof"); r.advance() {
		r.readClause()
	}
	r.require("proof", 0, func([]string) {})
	for ; r.line != nil && !r.startsWith("cube"); r.advance() {
		cube.Proof = append(append(cube.Proof, r.line...), '\n')
	}
	return cube, r.err
}

// advance moves to the next line that is not blank. An error ends the text.
func (r *Reader) advance() {
	for r.line = nil; r.err == nil && len(r.line) == 0 && r.lines.Scan(); r.number++ {
		if r.part += len(r.lines.Bytes()) + 1; r.part > maxPart {
			r.fail("the claim or a cube is longer than the limit of %d MiB", maxPart>>20)
			return
		}
		r.line = bytes.TrimSpace(r.lines.Bytes())
	}
	if err := r.lines.Err(); err != nil && r.err == nil {
		r.line, r.err = nil, err
		if errors.Is(err, bufio.ErrTooLong) {
			r.err = &SyntaxError{r.number + 1, fmt.Sprintf("the line is longer than the limit of %d MiB", maxLine>>20)}
		}
	}
}

func (r *Reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = &SyntaxError{max(r.number, 1), fmt.Sprintf(format, args...)}
	}
}

func (r *Reader) startsWith(keyword string) bool { return bytes.HasPrefix(r.line, []byte(keyword)) }

// require takes a line of a keyword and count more words, which it gives to use.
func (r *Reader) require(keyword string, count int, use func(words []string)) {
	rest, found := strings.CutPrefix(string(r.line), keyword)
	switch words := strings.Fields(rest); {
	case r.line == nil:
		r.fail("the text ends before a line that starts with %q", keyword)
	case !found:
		r.fail("want a line that starts with %q, not %.40q", keyword, r.line)
	case len(words) != count:
		r.fail("want %d words after %q, not %d", count, keyword, len(words))
	default:
		use(words)
	}
	r.advance()
}

func (r *Reader) integer(word string) int64 {
	n, err := strconv.ParseUint(word, 10, 63)
	if err != nil {
		r.fail("%.40q is not a whole number", word)
		return 0
	}
	return int64(n)
}

func (r *Reader) row(word string) (row strip.Row) {
	if len(word) != len(row) || strings.Trim(word, "123456789") != "" {
		r.fail("%.40q is not nine digits from 1 to 9", word)
		return row
	}
	for i := range row {
		row[i] = word[i] - '0'
	}
	return row
}

func (r *Reader) between(word string, least, most int64) uint8 {
	n := r.integer(word)
	if n < least || n > most {
		r.fail("%d is not from %d to %d", n, least, most)
	}
	return uint8(n)
}

func (r *Reader) fact(words []string) Fact {
	switch {
	case len(words) == 6 && words[0] == "group" && words[2] == "column" && words[4] == "digit":
		return Fact{Kind: InColumn, Group: r.between(words[1], 1, 3), Column: r.between(words[3], 4, 9), Digit: r.between(words[5], 1, 9)}
	case len(words) == 2 && words[0] == "row":
		return Fact{Kind: RowUsed, Row: r.row(words[1])}
	case len(words) == 4 && words[0] == "row" && words[2] == "at":
		return Fact{Kind: RowAt, Row: r.row(words[1]), Offset: strip.Offset(r.integer(words[3]))}
	}
	r.fail("%.40q is not the meaning of a variable", r.line)
	return Fact{}
}

func (r *Reader) readClause() {
	r.clause = r.clause[:0]
	for word := range bytes.FieldsSeq(r.line) {
		l, err := strconv.Atoi(string(word))
		if err != nil || l < -math.MaxInt32 || l > math.MaxInt32 {
			r.fail("%.40q is not a literal", word)
			return
		}
		r.clause = append(r.clause, cnf.Lit(l))
	}
	last := len(r.clause) - 1
	if slices.Index(r.clause, 0) != last {
		r.fail("a clause must end at its line's only 0")
		return
	}
	r.cube.Formula.AddClause(r.clause[:last]...)
}
