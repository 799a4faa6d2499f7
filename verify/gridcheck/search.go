package gridcheck

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/sudosat/sudosat/problem/grid"
)

// ErrBudget reports a search that placed as many digits as it was allowed to.
var ErrBudget = errors.New("the verifier's search spent its budget")

// Solvable reports whether the well-formed puzzle p has a solution. It gives up
// with ErrBudget after placing budget digits; 0 means no limit.
func Solvable(ctx context.Context, p grid.Puzzle, budget int64) (bool, error) {
	s := newSearch(p, 1, budget)
	s.skipRenamings = true
	found, err := s.run(ctx)
	if errors.Is(err, ErrBudget) && newSearch(p, 0, 0).isHopeless(ctx) {
		return false, nil
	}
	return found > 0, err
}

// Count returns the number of solutions of the well-formed puzzle p, or limit
// if there are more. The budget is as for Solvable.
func Count(ctx context.Context, p grid.Puzzle, limit int, budget int64) (int, error) {
	return newSearch(p, limit, budget).run(ctx)
}

type search struct {
	puzzle   grid.Puzzle
	houses   [][]int
	housesOf [][3]int
	every    digits

	cells      grid.Grid
	inHouse    []digits
	candidates []digits // of each cell, as choose last worked them out

	// Digits that are nowhere on the grid can swap names in any solution, so to
	// learn whether there is one, trying one of them is enough.
	skipRenamings bool

	found, limit   int
	placed, budget int64
}

func newSearch(p grid.Puzzle, limit int, budget int64) *search {
	s := &search{
		puzzle:     p,
		houses:     houses(p),
		every:      1<<p.Size - 1,
		cells:      slices.Clone(p.Givens),
		inHouse:    make([]digits, 3*p.Size),
		candidates: make([]digits, len(p.Givens)),
		limit:      limit,
		budget:     budget,
	}
	for cell, given := range p.Givens {
		s.housesOf = append(s.housesOf, housesOf(p, cell))
		s.toggle(cell, given)
	}
	return s
}

func (s *search) run(ctx context.Context) (int, error) {
	if hasRepeat(s.puzzle, s.puzzle.Givens) {
		return 0, nil
	}
	err := s.fill(ctx)
	return s.found, err
}

func (s *search) fill(ctx context.Context) error {
	cell, choices := s.choose()
	if cell < 0 {
		s.found++
		return nil
	}
	for ; choices != 0 && s.found < s.limit; choices &= choices - 1 {
		if s.placed++; s.budget > 0 && s.placed > s.budget {
			return ErrBudget
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		digit := grid.Digit(bits.TrailingZeros64(uint64(choices)) + 1)
		s.cells[cell] = digit
		s.toggle(cell, digit)
		if err := s.fill(ctx); err != nil {
			return err
		}
		s.toggle(cell, digit)
		s.cells[cell] = grid.Blank
	}
	return nil
}

func (s *search) toggle(cell int, digit grid.Digit) {
	for _, house := range s.housesOf[cell] {
		s.inHouse[house] ^= only(digit)
	}
}

// open returns the digits that are in none of a cell's houses.
func (s *search) open(cell int) digits {
	h := &s.housesOf[cell]
	return s.every &^ (s.inHouse[h[0]] | s.inHouse[h[1]] | s.inHouse[h[2]])
}

// choose returns a blank cell and the digits to try there, none at a dead end.
// On a full grid the cell is -1.
func (s *search) choose() (cell int, choices digits) {
	cell, fewest := -1, grid.MaxSize+1
	for c, digit := range s.cells {
		if s.candidates[c] = 0; digit != grid.Blank {
			continue
		}
		s.candidates[c] = s.open(c)
		if count := bits.OnesCount64(uint64(s.candidates[c])); count <= 1 {
			return c, s.candidates[c]
		} else if count < fewest {
			cell, fewest = c, count
		}
	}
	if cell < 0 {
		return cell, 0
	}
	onGrid := digits(0)
	for house, cells := range s.houses {
		var once, twice digits
		for _, c := range cells {
			twice |= once & s.candidates[c]
			once |= s.candidates[c]
		}
		if once|s.inHouse[house] != s.every {
			return cell, 0 // a digit has no place left in the house
		}
		if single := lowest(once &^ twice); single != 0 {
			return cells[slices.IndexFunc(cells, func(c int) bool { return s.candidates[c]&single != 0 })], single
		}
		onGrid |= s.inHouse[house]
	}
	if choices = s.candidates[cell]; s.skipRenamings {
		choices = choices&onGrid | lowest(choices&^onGrid)
	}
	return cell, choices
}

func lowest(set digits) digits { return set & -set }
