package main

import (
	"fmt"
	"strings"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/internal/present/draw"
	"github.com/sudosat/sudosat/internal/present/save"
)

// explanation says why a puzzle has no solution; it is part of its JSON line.
type explanation struct {
	UnfillableLayout bool `json:"unfillable_layout,omitempty"`
	// Conflict names givens as "r1c2=3".
	Conflict []string `json:"conflict,omitempty"`
	cells    []int
}

func isReadable(item *sudosat.JigsawItem) bool { return item.Unreadable == nil }

// explain carries out --explain.
func (r *jigsawRun) explain(item *sudosat.JigsawItem) (why explanation, err error) {
	if !isReadable(item) || item.Solution != nil || !r.c.Bool("explain") {
		return why, nil
	}
	if why.cells, err = sudosat.ExplainJigsaw(r.c.Context, item.Puzzle, r.options(r.c)); err != nil {
		return why, fmt.Errorf("line %d: %w", item.Line, err)
	}
	for _, cell := range why.cells {
		why.Conflict = append(why.Conflict, fmt.Sprintf("%s=%d", item.Puzzle.CellName(cell), item.Puzzle.Givens[cell]))
	}
	if why.UnfillableLayout = len(why.cells) == 0; why.UnfillableLayout {
		r.logf("%s: line %d: the layout itself cannot be filled, whatever the givens", r.file, item.Line)
	} else {
		r.logf("%s: line %d: these givens conflict, and each of them is needed for that: %s",
			r.file, item.Line, strings.Join(why.Conflict, " "))
	}
	return why, nil
}

// draw carries out --svg.
func (r *jigsawRun) draw(item *sudosat.JigsawItem, why explanation) error {
	if isFirst := isReadable(item) && r.solved+r.unsolvable == 0; !isFirst || r.c.String("svg") == "" {
		return nil
	}
	return save.File(r.c.String("svg"), draw.Jigsaw(item.Puzzle, item.Solution, why.cells))
}
