// Package bandjoin cuts a sudoku from a strip without SAT, by an exhaustive
// join of the same bands that the SAT encoding starts from.
package bandjoin

import (
	"context"
	"slices"

	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/problem/strip"
)

// Search looks, on one thread, among the bands of table for sudokus with no
// offset above bound. It calls found with each that is better than the last, for
// as long as that returns true, and returns the number of pairs of bands tried.
func Search(ctx context.Context, table *band.Table, bound strip.Offset, found func(strip.Answer) bool) (pairs int64, err error) {
	j := newJoin(table, bound)
	for _, cube := range band.AllCubes() {
		for answer := range j.sudokus(ctx, cube) {
			if !found(answer) {
				return j.pairs, nil
			}
			j.lower(answer.LargestOffset() - 1)
		}
		if err := ctx.Err(); err != nil {
			return j.pairs, err
		}
	}
	return j.pairs, nil
}

type join struct {
	table *band.Table
	bound strip.Offset
	pairs int64
	// columns has a word for each band within the bound: both of its stacks, so
	// that one AND tests a pair.
	columns [band.Splits][]uint64
	// covered is the OR of a group's words.
	covered [band.Splits]uint64
	// byWord gives the positions of each word, for the large groups that have been asked.
	byWord [band.Splits]map[uint64][]int
}

const allColumns = uint64(band.Full)<<32 | uint64(band.Full)

func newJoin(table *band.Table, bound strip.Offset) *join {
	j := &join{table: table, bound: bound}
	words := make([]uint64, 0, table.Bands)
	for left, group := range table.Groups {
		for _, b := range group {
			words = append(words, uint64(b.Stacks[0])<<32|uint64(b.Stacks[1]))
			j.covered[left] |= words[len(words)-1]
		}
		j.columns[left] = words[len(words)-len(group):]
	}
	return j
}

func (j *join) lower(bound strip.Offset) {
	j.bound = bound
	for left := range band.Split(band.Splits) {
		j.columns[left] = j.columns[left][:len(j.table.Group(left, bound))]
	}
}

// sudokus yields those of a cube that are within the bound when they are met.
// It pairs the two smallest groups; a pair that fits determines the third band's columns.
func (j *join) sudokus(ctx context.Context, cube band.Cube) func(yield func(strip.Answer) bool) {
	return func(yield func(strip.Answer) bool) {
		if j.covered[cube[0]]|j.covered[cube[1]]|j.covered[cube[2]] != allColumns {
			return
		}
		slices.SortFunc(cube[:], func(a, b band.Split) int { return len(j.columns[a]) - len(j.columns[b]) })
		for a := 0; a < len(j.columns[cube[0]]); a++ {
			if a%64 == 63 && ctx.Err() != nil {
				return
			}
			first, seconds := j.columns[cube[0]][a], j.columns[cube[1]]
			j.pairs += int64(len(seconds))
			for b := nextFitting(seconds, 0, first); b < len(seconds); b = nextFitting(seconds, b+1, first) {
				for _, c := range j.positions(cube[2], allColumns^first^seconds[b]) {
					groups := &j.table.Groups
					answer, fits := j.place([3]band.Band{groups[cube[0]][a], groups[cube[1]][b], groups[cube[2]][c]})
					if fits && !yield(answer) {
						return
					}
				}
			}
		}
	}
}

// longestScan is the size of group above which a map finds a word sooner.
const longestScan = 256

// positions returns where a group has word.
func (j *join) positions(left band.Split, word uint64) (found []int) {
	words := j.columns[left]
	if len(words) <= longestScan {
		for i, w := range words {
			if w == word {
				found = append(found, i)
			}
		}
		return found
	}
	if j.byWord[left] == nil {
		j.byWord[left] = make(map[uint64][]int, len(words))
		for i, w := range words {
			j.byWord[left][w] = append(j.byWord[left][w], i)
		}
	}
	return j.byWord[left][word]
}

// nextFitting returns the first position from i on whose word shares no bit with
// taken. Few do, so it tests four with one branch: the words are below 2^63, and
// only 0 has its top bit set once 1 is subtracted.
func nextFitting(words []uint64, i int, taken uint64) int {
	for ; i+4 <= len(words); i += 4 {
		w := words[i : i+4 : i+4]
		if int64((w[0]&taken-1)|(w[1]&taken-1)|(w[2]&taken-1)|(w[3]&taken-1)) < 0 {
			break
		}
	}
	for i < len(words) && words[i]&taken != 0 {
		i++
	}
	return i
}
