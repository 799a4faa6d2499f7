// Package notation reads pencil-mark grids and the claims about them from forum
// posts: Eureka chains, HoDoKu's nice loops, and their conclusions.
//
// Prose and markup are skipped. A line that looks like a chain is never
// skipped: it is read, named as unsupported, or reported as a [SyntaxError].
package notation

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/problem/internal/text"
)

const (
	maxPostBytes = 1 << 20
	maxLineBytes = 4000
)

var errNoGrid = errors.New("no grid: expected nine rows of nine cells with their candidates, or a puzzle of 81 characters")

// Read returns the grids of a post that have claims, each with its claims. A
// claim belongs to the grid above it, or to the first grid if none is above.
func Read(r io.Reader) ([]claim.Position, error) {
	preamble, sections, err := readSections(r)
	if err != nil {
		return nil, err
	}
	// A heading above the grid is no argument, so the preamble counts from its first chain.
	if first := slices.IndexFunc(preamble, func(l line) bool { return hasChain(lower(l.text)) }); first >= 0 {
		preamble, sections[0].text = preamble[:first], slices.Concat(preamble[first:], sections[0].text)
	}
	var positions []claim.Position
	for _, s := range sections {
		claims, err := readClaims(s.text, &s.board)
		switch {
		case err == nil && len(claims) == 0:
			continue
		case s.broken != nil:
			return nil, firstFault(sections, s)
		case err != nil:
			return nil, err
		}
		positions = append(positions, claim.Position{Line: s.line, Board: s.board, Claims: claims})
	}
	if len(positions) == 0 {
		return nil, fmt.Errorf(`line %d: no claim follows the grid: expected a chain, or "=>" and a conclusion`, sections[0].line)
	}
	for _, l := range preamble {
		if first := &positions[0].Claims[0]; hasConclusion(lower(l.text)) {
			first.Warnings = append(first.Warnings, fmt.Sprintf("the conclusion in line %d is not checked: it has no chain and no grid above it", l.number))
		}
	}
	return positions, nil
}

// firstFault goes back to the top of a grid that an unreadable row has cut in two.
func firstFault(sections []section, faulty section) error {
	i := slices.IndexFunc(sections, func(s section) bool { return s.line == faulty.line })
	if i > 0 && sections[i-1].broken != nil && len(sections[i-1].text) == 1 {
		return sections[i-1].text[0].errorAt(0, "this line interrupts the grid, and is no row of nine cells")
	}
	return faulty.broken
}

// ReadGrids returns every grid of a post, and ignores the claims.
func ReadGrids(r io.Reader) ([]claim.Position, error) {
	_, sections, err := readSections(r)
	var positions []claim.Position
	for _, s := range sections {
		if s.broken == nil {
			positions = append(positions, claim.Position{Line: s.line, Board: s.board})
		}
	}
	return positions, err
}

// readSections finds at least one whole grid. One-line puzzles count only in a
// text without pencil marks, since posts often give the starting puzzle as well.
func readSections(r io.Reader) (preamble []line, sections []section, err error) {
	post, err := io.ReadAll(io.LimitReader(text.NewReader(r), maxPostBytes+1))
	if err != nil {
		return nil, nil, err
	}
	if len(post) > maxPostBytes {
		return nil, nil, fmt.Errorf("the text is longer than the limit of %d bytes", maxPostBytes)
	}
	lines := splitLines(string(post))
	if sections = splitSections(lines); len(sections) == 1 {
		sections = splitPuzzles(lines)
	}
	preamble, sections = sections[0].text, sections[1:]
	switch {
	case len(sections) == 0:
		return nil, nil, errNoGrid
	case !slices.ContainsFunc(sections, func(s section) bool { return s.broken == nil }):
		return nil, nil, firstFault(sections, sections[len(sections)-1])
	}
	return preamble, sections, nil
}
