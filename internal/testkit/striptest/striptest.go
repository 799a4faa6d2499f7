// Package striptest makes strips for tests, and solves small ones by brute force.
package striptest

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sudosat/sudosat/problem/strip"
)

// Unlimited is a bound that rules nothing out.
const Unlimited strip.Offset = math.MaxInt64

// Windows returns the windows of digits, whose first has offset 1.
func Windows(digits string) (windows strip.List) {
	for i := 0; i+strip.Width <= len(digits); i++ {
		text := []byte(digits[i : i+strip.Width])
		w := strip.Window{Offset: strip.Offset(i + 1)}
		for column, digit := range text {
			w.Row[column] = digit - '0'
		}
		if slices.Sort(text); string(text) == "123456789" {
			windows = append(windows, w)
		}
	}
	return windows
}

// Periodic is 123456789 over and over. Its rows form one sudoku, which fits in
// ten periods and not in nine.
func Periodic(periods int) strip.List { return Windows(strings.Repeat("123456789", periods)) }

// Small returns a short strip that holds a sudoku about half of the time. Its rows
// are the rotations of one row, which overlap and repeat, and near misses of them.
func Small(seed uint64) strip.List {
	random := rand.New(rand.NewPCG(seed, 0))
	base := shuffled(random, "123456789")
	a, b := random.IntN(9), random.IntN(9)
	var digits []byte
	for range 10 + random.IntN(14) {
		piece := slices.Repeat(base, 4)[random.IntN(9):]
		switch random.IntN(3) {
		case 0:
			piece[a], piece[b] = piece[b], piece[a]
			piece = piece[:9]
		case 1:
			piece = piece[:9+random.IntN(9)]
		default:
			piece = piece[:9]
		}
		digits = append(append(digits, piece...), "00"[:random.IntN(3)]...)
	}
	return Windows(string(digits))
}

// Crowded returns a strip whose rows have few beginnings, so that its bands fall
// into few groups, of hundreds each.
func Crowded(seed uint64, rows int) strip.List {
	random := rand.New(rand.NewPCG(seed, 0))
	beginnings := strings.Fields("123 456 789 231 564 897 312 645 978")
	var digits []byte
	for range rows {
		beginning := beginnings[random.IntN(len(beginnings))]
		rest := slices.DeleteFunc(shuffled(random, "123456789"), func(d byte) bool { return strings.IndexByte(beginning, d) >= 0 })
		digits = slices.Concat(digits, []byte(beginning), rest, []byte("0"))
	}
	return Windows(string(digits))
}

func shuffled(random *rand.Rand, digits string) []byte {
	text := []byte(digits)
	random.Shuffle(len(text), func(i, j int) { text[i], text[j] = text[j], text[i] })
	return text
}

// Optimum returns the smallest largest offset of a sudoku in windows, or 0 if
// there is none. It fills the grid a row at a time, and knows nothing of bands.
func Optimum(windows strip.List) strip.Offset {
	var best strip.Offset
	var extend func(grid []strip.Window, largest strip.Offset)
	extend = func(grid []strip.Window, largest strip.Offset) {
		if len(grid) == 9 {
			best = largest
			return
		}
		for _, w := range windows {
			if best != 0 && max(largest, w.Offset) >= best {
				return
			}
			if fitsBelow(grid, w) {
				extend(append(grid, w), max(largest, w.Offset))
			}
		}
	}
	extend(make([]strip.Window, 0, 9), 0)
	return best
}

func fitsBelow(grid []strip.Window, w strip.Window) bool {
	// Rows and bands can always be ordered so that the 1s run down to the right.
	row, one := len(grid), slices.Index(w.Row[:], 1)
	if one/3 != row%3 || one < 3 && one != row/3 {
		return false
	}
	for i, above := range grid {
		if max(above.Offset-w.Offset, w.Offset-above.Offset) < strip.Width {
			return false
		}
		for column, digit := range w.Row {
			other := slices.Index(above.Row[:], digit)
			if other == column || i/3 == row/3 && other/3 == column/3 {
				return false
			}
		}
	}
	return true
}
