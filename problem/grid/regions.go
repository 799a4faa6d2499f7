package grid

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// smallestBoxed is the least size at which boxes differ from rows.
const smallestBoxed = 4

// usualBox returns the box that an ordinary sudoku of this size has: as square
// as can be, and wider than high. The height is 1 when the size is prime.
func usualBox(size int) (height, width int) {
	height, _ = side(size)
	for size%height != 0 {
		height--
	}
	return height, size / height
}

// usualBoxes holds one layout a size, for all puzzles to share.
var usualBoxes = func() (layouts [MaxSize + 1]func() []uint8) {
	for size := 1; size <= MaxSize; size++ {
		layouts[size] = sync.OnceValue(func() []uint8 { return Boxes(usualBox(size)) })
	}
	return layouts
}()

// hasBoxes reports whether a puzzle of this size can do without a region map.
func hasBoxes(size int) bool {
	height, _ := usualBox(size)
	return height > 1 || size == 1
}

func (p Puzzle) hasUsualBoxes() bool {
	return hasBoxes(p.Size) && bytes.Equal(p.Regions, usualBoxes[p.Size]())
}

// setBoxes gives p the layout of an ordinary sudoku, if its size has one.
func (p *Puzzle) setBoxes() error {
	if !hasBoxes(p.Size) {
		return fmt.Errorf("the regions are missing: a %d×%[1]d puzzle has no boxes, so a region map must follow its givens", p.Size)
	}
	p.Regions = usualBoxes[p.Size]()
	return nil
}

// setRegions gives p the layout that has a label for each cell.
func (p *Puzzle) setRegions(labels []string) error {
	const longestLabel = 32
	for cell, label := range labels {
		if isBlankMark(label) {
			return &cellError{p.Size, cell, "has no region"}
		}
		if len(label) > longestLabel || strings.ContainsFunc(label, func(r rune) bool { return !unicode.IsGraphic(r) }) {
			return &cellError{p.Size, cell, fmt.Sprintf("has %s for its region, which is no letter or number", excerpt(label))}
		}
	}
	regions := groupRegions(labels, p.Size)
	if err := p.checkRegionSizes(regions); err != nil {
		return err
	}
	p.Regions, p.RegionNames = make([]uint8, len(labels)), make([]string, p.Size)
	for i, region := range regions {
		p.RegionNames[i] = strings.Clone(region.name)
		for _, cell := range region.cells {
			p.Regions[cell] = uint8(i)
		}
	}
	return nil
}

type labelledCells struct {
	name  string
	cells []int
}

// groupRegions lists the cells of each label, in order of first appearance.
// Letter case tells labels apart only where that makes size regions.
func groupRegions(labels []string, size int) []labelledCells {
	if regions := groupLabels(labels, func(label string) string { return label }); len(regions) == size {
		return regions
	}
	return groupLabels(labels, strings.ToLower)
}

func groupLabels(labels []string, key func(string) string) []labelledCells {
	var groups []labelledCells
	index := map[string]int{}
	for cell, label := range labels {
		i, known := index[key(label)]
		if !known {
			i, groups = len(groups), append(groups, labelledCells{name: label})
			index[key(label)] = i
		}
		groups[i].cells = append(groups[i].cells, cell)
	}
	return groups
}

func (p *Puzzle) checkRegionSizes(regions []labelledCells) error {
	var faults []string
	for _, region := range regions {
		if len(region.cells) == p.Size {
			continue
		}
		fault := fmt.Sprintf("region %s has %s", region.name, counted(len(region.cells), "cell"))
		if len(region.cells) == 1 {
			fault += " (" + p.CellName(region.cells[0]) + ")"
		}
		faults = append(faults, fault)
	}
	if faults == nil {
		return nil
	}
	return fmt.Errorf("%s: a %d×%[2]d puzzle needs %[2]d regions of %[2]d cells", strings.Join(faults, ", "), p.Size)
}

// isMap reports whether labels are meant as the regions of a puzzle of this
// size, slips included, rather than as text or as the next puzzle's givens.
func isMap(labels []string, size int) bool {
	const strayLabels = 3
	lettered := every(labels, isLetter)
	blanks := countCells(labels, func(cell string) bool { return (cellValue(cell, size) == 0 || isForeignBlank(cell)) && !lettered })
	if 2*len(labels) <= size*size || len(labels) > 2*size*size || blanks > 2*size || len(groupRegions(labels, size)) > size+strayLabels {
		return false
	}
	// Digits do not repeat in a row or column, but a region's number does.
	return size < smallestBoxed || !hasBoxes(size) || lettered || repeats(labels, size) >= size
}

// isMapFragment reports whether labels are the start of a map that was cut short.
// Unlike the letters of a name, a region's come in runs.
func isMapFragment(labels []string, size int) bool {
	const fewestNumbers = 24 // fewer may be a serial number
	if len(labels) < size || !every(labels, isLetter) && (len(labels) < fewestNumbers || !every(labels, isNumber)) {
		return false
	}
	runs := len(slices.Compact(slices.Clone(labels)))
	return 3*runs <= 2*len(labels) && len(groupRegions(labels, size)) <= size
}

var errMapOrGrid = errors.New("the numbers after the givens could be regions or a filled grid, " +
	"and do not solve the puzzle: write regions as letters")

// isSolution reports whether cells fill in the givens, with each digit once in
// a row and a column. Collections often keep a solution beside each puzzle.
func isSolution(cells []string, p Puzzle) bool {
	if len(cells) != len(p.Givens) || !fits(cells, p.Size) {
		return false
	}
	for i, cell := range cells {
		value := Digit(cellValue(cell, p.Size))
		if value == Blank || p.Givens[i] != Blank && p.Givens[i] != value {
			return false
		}
	}
	return repeats(cells, p.Size) == 0
}

// repeats counts the cells, blanks aside, that equal an earlier one in their
// row, and then those that do in their column.
func repeats(cells []string, width int) (count int) {
	for i, cell := range cells {
		if cellValue(cell, width) == 0 {
			continue
		}
		if slices.Contains(cells[i-i%width:i], cell) {
			count++
		}
		for above := i - width; above >= 0; above -= width {
			if cells[above] == cell {
				count++
				break
			}
		}
	}
	return count
}

// misfit measures how far labels are from size regions of size cells.
func misfit(labels []string, size int) int {
	regions := groupRegions(labels, size)
	total := distance(len(labels), size*size) + size*max(0, size-len(regions))
	for _, region := range regions {
		total += max(0, size-len(region.cells))
	}
	return total
}
