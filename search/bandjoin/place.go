package bandjoin

import (
	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/problem/strip"
)

const allRows = 1<<len(strip.Answer{}) - 1

// placer cuts nine rows from the strip, left to right, by branch and bound.
type placer struct {
	places        [9][]strip.Offset
	bound         strip.Offset
	current, best strip.Answer
	found         bool
	// reached holds, for each set of rows, the earliest end at which it was met.
	reached [allRows + 1]strip.Offset
}

// place returns the bands' rows without overlap and with the smallest largest
// offset, if that is within the bound.
func (j *join) place(bands [3]band.Band) (strip.Answer, bool) {
	p := placer{bound: j.bound}
	for i := range p.places {
		row := &j.table.Rows[bands[i/3].Rows[i%3]]
		p.current[i].Row, p.places[i] = row.Digits, row.Places
	}
	p.extend(0, 1)
	return p.best, p.found
}

// extend places the rows outside placed, from offset free on.
func (p *placer) extend(placed int, free strip.Offset) {
	if p.reached[placed] != 0 && p.reached[placed] <= free {
		return
	}
	p.reached[placed] = free
	if placed == allRows {
		p.best, p.found, p.bound = p.current, true, p.current.LargestOffset()-1
		return
	}
	var next [9]strip.Offset
	for i, places := range p.places {
		if placed&(1<<i) != 0 {
			continue
		}
		for len(places) > 0 && places[0] < free {
			places = places[1:]
		}
		if len(places) == 0 || places[0] > p.bound {
			return
		}
		next[i] = places[0]
	}
	for i, offset := range next {
		if offset != 0 && offset <= p.bound {
			p.current[i].Offset = offset
			p.extend(placed|1<<i, offset+strip.Width)
		}
	}
}
