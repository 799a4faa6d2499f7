// Package strip holds the problem of cutting a sudoku from a strip of digits:
// the strip's windows, and answers made of nine of them.
package strip

import (
	"context"
	"sort"
)

// Width is the number of digits in a window. Two windows overlap when their
// offsets differ by less.
const Width = 9

// Offset is a place on a strip; the first decimal has offset 1.
type Offset int64

// Row is nine digits, each a value from 1 to 9.
type Row [Width]uint8

func (r Row) String() string {
	for i := range r {
		r[i] += '0'
	}
	return string(r[:])
}

// Window is a place where a strip's digits are a permutation of 1 to 9.
type Window struct {
	Row    Row
	Offset Offset
}

// Answer is a sudoku cut from a strip, top row first.
type Answer [9]Window

// LargestOffset is the figure that F2 minimises.
func (a Answer) LargestOffset() Offset {
	var largest Offset
	for _, w := range a {
		largest = max(largest, w.Offset)
	}
	return largest
}

// Source yields a strip's windows, reading or computing no more digits than
// its callers ask for.
type Source interface {
	// Windows returns every window whose offset is at most bound, in order of
	// offset, and whether the strip has none beyond them. Callers must not
	// change the slice.
	Windows(ctx context.Context, bound Offset) (windows []Window, complete bool, err error)
}

// List is a Source that holds all of a strip's windows, in order of offset.
type List []Window

// Windows implements Source.
func (l List) Windows(_ context.Context, bound Offset) ([]Window, bool, error) {
	windows := l.upTo(bound)
	return windows, len(windows) == len(l), nil
}

func (l List) upTo(bound Offset) []Window {
	n := sort.Search(len(l), func(i int) bool { return l[i].Offset > bound })
	return l[:n:n]
}
