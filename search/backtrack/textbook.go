package backtrack

import (
	"context"
	"slices"

	"github.com/sudosat/sudosat/problem/grid"
)

// Textbook solves p as a first course does: it tries each digit in the first
// blank cell, and recurses if the cell's row, column and region allow it. The
// solution is the first in reading order.
func Textbook(ctx context.Context, p grid.Puzzle) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if err := p.Validate(); err != nil {
		return Result{}, err
	}
	t := textbook{Puzzle: p, cells: make(grid.Grid, len(p.Givens)), regionCells: make([][]int, p.Size), meter: meter{ctx: ctx}}
	for cell, region := range p.Regions {
		t.regionCells[region] = append(t.regionCells[region], cell)
	}
	for cell, digit := range p.Givens {
		if digit != grid.Blank && !t.allows(cell, digit) {
			return Result{}, nil
		}
		t.cells[cell] = digit
	}
	if solved, err := t.fill(0); !solved {
		return Result{Nodes: t.nodes}, err
	}
	return Result{Solution: t.cells, Nodes: t.nodes}, nil
}

type textbook struct {
	grid.Puzzle
	meter
	cells       grid.Grid
	regionCells [][]int
}

// fill completes the grid, whose cells before from are filled already.
func (t *textbook) fill(from int) (bool, error) {
	skipped := slices.Index(t.cells[from:], grid.Blank)
	if skipped < 0 {
		return true, nil
	}
	cell := from + skipped
	for digit := grid.Digit(1); int(digit) <= t.Size; digit++ {
		if !t.allows(cell, digit) {
			continue
		}
		if err := t.spend(); err != nil {
			return false, err
		}
		t.cells[cell] = digit
		if solved, err := t.fill(cell + 1); solved || err != nil {
			return solved, err
		}
		t.cells[cell] = grid.Blank
	}
	return false, nil
}

// allows reports whether digit is absent from cell's row, column and region.
func (t *textbook) allows(cell int, digit grid.Digit) bool {
	row, column := cell/t.Size, cell%t.Size
	for i, inRegion := range t.regionCells[t.Regions[cell]] {
		if t.cells[row*t.Size+i] == digit || t.cells[i*t.Size+column] == digit || t.cells[inRegion] == digit {
			return false
		}
	}
	return true
}
