package draw

import (
	"bytes"
	"fmt"
	"strconv"

	svg "github.com/ajstarks/svgo"

	"github.com/sudosat/sudosat/problem/strip"
)

// The picture of a strip's sudoku has, from left to right, the grid, the rows'
// offsets and a copy of the strip for each row.
const (
	stripCell        = 40
	stripGridLeft    = 24
	stripGridTop     = 76
	stripGridSide    = strip.Width * stripCell
	stripOffsetRight = stripGridLeft + stripGridSide + 124
	stripTrackLeft   = stripOffsetRight + 24
	stripTrackLength = 360
	stripMaxTicks    = 5
)

const (
	stripInk       = "#1f2933"
	stripFaintInk  = "#616e7c"
	stripRule      = "#cbd2d9"
	stripMark      = "#1f6fb2"
	stripAccent    = "#c2410c"
	stripHighlight = "#ffedd5"
)

// Strip draws a sudoku that was cut from a strip: each row with its offset and
// its place along the strip. The row with the largest offset stands out.
func Strip(answer strip.Answer, title string) []byte {
	const width, height = stripTrackLeft + stripTrackLength + 40, stripGridTop + stripGridSide + 44
	var out bytes.Buffer
	picture := stripPicture{svg.New(&out), answer.LargestOffset()}
	picture.Startview(width, height, 0, 0, width, height)
	picture.Title(title)
	picture.Rect(0, 0, width, height, "fill:white")
	picture.Gstyle("font-family:sans-serif;font-size:13px;fill:" + stripFaintInk)
	picture.Text(stripGridLeft, 38, title, "font-size:18px;font-weight:bold;fill:"+stripInk)
	picture.Text(stripOffsetRight, stripGridTop-8, "offset", "text-anchor:end")
	picture.Text(stripTrackLeft, stripGridTop-8, "place along the strip")
	picture.axis()
	for i, window := range answer {
		picture.row(stripGridTop+i*stripCell, window)
	}
	picture.gridLines()
	picture.Gend()
	picture.End()
	return out.Bytes()
}

type stripPicture struct {
	*svg.SVG
	largest strip.Offset // where the tracks end
}

func (p stripPicture) place(offset strip.Offset) int {
	return stripTrackLeft + int(stripTrackLength*offset/max(1, p.largest))
}

func (p stripPicture) row(top int, window strip.Window) {
	middle, ink, mark := top+stripCell/2, stripInk, stripMark
	if window.Offset == p.largest {
		ink, mark = stripAccent, stripAccent
		p.Rect(stripGridLeft, top, stripGridSide, stripCell, "fill:"+stripHighlight)
	}
	p.Gstyle("font-size:22px;text-anchor:middle;fill:" + stripInk)
	for column, digit := range window.Row {
		p.Text(stripGridLeft+column*stripCell+stripCell/2, middle+8, strconv.Itoa(int(digit)))
	}
	p.Gend()
	p.Text(stripOffsetRight, middle+5, withCommas(window.Offset), "font-size:15px;text-anchor:end;fill:"+ink)
	p.Line(stripTrackLeft, middle, stripTrackLeft+stripTrackLength, middle, "stroke-width:4;stroke-linecap:round;stroke:"+stripRule)
	p.Circle(p.place(window.Offset), middle, 7, "stroke:white;stroke-width:2;fill:"+mark)
}

func (p stripPicture) gridLines() {
	for _, lines := range []struct {
		every int
		style string
	}{{stripCell, "stroke:" + stripRule}, {3 * stripCell, "stroke-width:2;stroke-linecap:square;stroke:" + stripInk}} {
		p.Gstyle(lines.style)
		for at := 0; at <= stripGridSide; at += lines.every {
			p.Line(stripGridLeft+at, stripGridTop, stripGridLeft+at, stripGridTop+stripGridSide)
			p.Line(stripGridLeft, stripGridTop+at, stripGridLeft+stripGridSide, stripGridTop+at)
		}
		p.Gend()
	}
}

func (p stripPicture) axis() {
	const bottom = stripGridTop + stripGridSide
	step := tickStep(p.largest)
	for tick := strip.Offset(0); tick <= p.largest; tick += step {
		x := p.place(tick)
		p.Line(x, stripGridTop, x, bottom, "stroke-dasharray:2 4;stroke:"+stripRule)
		p.Text(x, bottom+18, tickLabel(tick), "text-anchor:middle")
	}
}

// tickStep returns the least of 1, 2, 5, 10, 20 ... that needs few enough ticks.
func tickStep(length strip.Offset) strip.Offset {
	for power := strip.Offset(1); ; power *= 10 {
		for _, step := range []strip.Offset{power, 2 * power, 5 * power} {
			if length/step <= stripMaxTicks {
				return step
			}
		}
	}
}

func tickLabel(tick strip.Offset) string {
	value, units := float64(tick), []string{"", "k", "M", "G", "T"}
	for value >= 1000 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	return fmt.Sprintf("%g%s", value, units[0])
}

func withCommas(offset strip.Offset) string {
	if offset < 1000 {
		return fmt.Sprint(offset)
	}
	return fmt.Sprintf("%s,%03d", withCommas(offset/1000), offset%1000)
}
