package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/internal/present/claimreport"
	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/problem/claim/notation"
)

func (a *app) findCommand() *cli.Command {
	return &cli.Command{
		Name:      "find",
		Usage:     "list the CoALS eliminations of a pencil-mark grid",
		ArgsUsage: "[FILE]",
		Description: "FILE holds pencil marks, or a puzzle of 81 characters whose candidates are filled in.\n" +
			"Each line of the output is a proved claim; the smallest structures come first.\n\n" +
			examples("sudosat find grid.txt", "sudosat find --links 2 --grid puzzle.txt | sudosat prove"),
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "links", Usage: "continue a CoALS link through up to `N` further strong links"},
			&cli.BoolFlag{Name: "grid", Usage: "print the pencil marks above the claims", DisableDefaultText: true},
			solverFlag(), timeoutFlag(), jsonFlag(), outputFlag("svg", "draw the claims in `FILE`"),
		},
		Action: a.find,
	}
}

func (a *app) find(c *cli.Context) error {
	positions, err := readFile(c.Context, a, c.Args().First(), notation.ReadGrids)
	if err != nil {
		return err
	}
	var reviews []claim.Review
	for _, position := range positions {
		review, err := sudosat.FindCoALS(c.Context, position, c.Int("links"), a.options(c))
		if err != nil {
			return err
		}
		reviews = append(reviews, review)
		if !c.Bool("json") {
			// Claims about several grids would mean nothing without their grids.
			if err := a.printFound(review, c.Bool("grid") || len(positions) > 1); err != nil {
				return err
			}
		}
	}
	if c.Bool("json") {
		err = a.printJSON(claimreport.New(reviews))
	}
	return errors.Join(err, drawClaims(c, reviews))
}

func (a *app) printFound(review claim.Review, withGrid bool) error {
	if review.Unsolvable {
		a.logf("line %d: warning: %s", review.Position.Line, claimreport.Unsolvable)
	}
	switch {
	case review.Position.Board.Marked().Empty():
		a.logf("line %d: the grid has no pencil marks; to have them filled in, give the puzzle as one line of 81 characters", review.Position.Line)
	case len(review.Results) == 0:
		a.logf("line %d: the grid has no CoALS elimination; a larger --links may find one", review.Position.Line)
	}
	if withGrid {
		fmt.Fprintln(a.stdout, &review.Position.Board)
	}
	for _, result := range review.Results {
		fmt.Fprintln(a.stdout, result.Claim)
	}
	return a.stdout.Flush()
}
