package main

import (
	"context"
	"math/rand/v2"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/internal/present/draw"
	"github.com/sudosat/sudosat/internal/solve/ordered"
	"github.com/sudosat/sudosat/problem/grid"
)

func (a *app) generateCommand() *cli.Command {
	return &cli.Command{
		Name:  "generate",
		Usage: "make random jigsaw puzzles in the contest's form",
		Description: examples(
			"sudosat generate --unique --seed 1 > test1.in",
			"sudosat generate --size 9 --givens 20 --count 100 --one-line"),
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "size", Value: 7, Usage: "make grids of `N` rows and N columns"},
			&cli.IntFlag{Name: "givens", Usage: "give `K` cells", DefaultText: "8 to 13 at size 7", Action: atLeast("givens", 0)},
			&cli.BoolFlag{Name: "unique", Usage: "allow only one solution", DisableDefaultText: true},
			&cli.IntFlag{Name: "count", Value: 1, Usage: "make `N` puzzles", Action: atLeast("count", 1)},
			&cli.Uint64Flag{Name: "seed", Usage: "make the puzzles of seed `S`", DefaultText: "random, and shown on standard error"},
			&cli.BoolFlag{Name: "one-line", Usage: "write each puzzle on one line", DisableDefaultText: true},
			outputFlag("svg", "draw the first puzzle in `FILE`"), timeoutFlag(), jobsFlag(), jsonFlag(),
		},
		Action: a.generate,
	}
}

// generatedJSON is the line that generate --json writes for each puzzle.
type generatedJSON struct {
	Version  int     `json:"version"`
	Givens   [][]int `json:"givens"`
	Regions  [][]int `json:"regions"`
	Solution [][]int `json:"solution"`
}

type generated struct {
	index    int
	puzzle   grid.Puzzle
	solution grid.Grid
}

func (a *app) generate(c *cli.Context) error {
	spec := sudosat.JigsawSpec{Size: c.Int("size"), Givens: sudosat.UsualGivens, Unique: c.Bool("unique"), Seed: c.Uint64("seed")}
	if c.IsSet("givens") {
		spec.Givens = c.Int("givens")
	}
	if !c.IsSet("seed") {
		spec.Seed = uint64(rand.Uint32())
		a.logf("seed %d", spec.Seed)
	}
	count := c.Int("count")
	puzzles := func(yield func(generated) bool) {
		for index := 0; index < count && yield(generated{index: index}); {
			index++
		}
	}
	return ordered.Map(c.Context, jobs(c), puzzles, func(ctx context.Context, _ int, g *generated) (err error) {
		g.puzzle, g.solution, err = sudosat.GenerateJigsaw(ctx, spec, g.index)
		return err
	}, flushAfter(a, func(g *generated) error { return a.printGenerated(c, g) }))
}

func (a *app) printGenerated(c *cli.Context, g *generated) error {
	p := g.puzzle
	if g.index == 0 {
		if err := saveSVG(c, func() []byte { return draw.Jigsaw(p, nil, nil) }); err != nil {
			return err
		}
	}
	if c.Bool("json") {
		return a.printJSON(generatedJSON{jsonVersion, inRows(p.Givens, p.Size), inRows(p.Regions, p.Size), inRows(g.solution, p.Size)})
	}
	text, form := a.stdout.AvailableBuffer(), grid.Rows
	if c.Bool("one-line") {
		form = grid.CharLine
	} else if g.index > 0 {
		text = append(text, '\n')
	}
	_, err := a.stdout.Write(grid.AppendPuzzle(text, p, form))
	return err
}
