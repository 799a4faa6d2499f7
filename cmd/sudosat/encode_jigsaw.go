package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/problem/grid"
)

func (a *app) encodeJigsawCommand() *cli.Command {
	return &cli.Command{
		Name:      "jigsaw",
		Aliases:   []string{"sudoku"},
		Usage:     "write one sudoku as CNF, by default in the extended encoding",
		ArgsUsage: "[FILE]",
		Description: examples(
			"sudosat encode jigsaw examples/jigsaw/example2.in | cadical",
			"sudosat encode jigsaw --encoding crossings-sequential puzzle.txt"),
		Flags:  []cli.Flag{encodingFlag(jigsaw.EncodingNames), timeoutFlag()},
		Action: a.encodeJigsaw,
	}
}

func (a *app) encodeJigsaw(c *cli.Context) error {
	encoding, err := jigsaw.ParseEncoding(c.String("encoding"))
	if err != nil {
		return err
	}
	puzzle, err := readFile(c.Context, a, c.Args().First(), readOnePuzzle)
	if err != nil {
		return err
	}
	if !c.IsSet("encoding") {
		encoding = jigsaw.Extended(puzzle.Size)
	}
	formula := jigsaw.Formula{Named: true}
	if err := formula.Encode(c.Context, puzzle, encoding); err != nil {
		return err
	}
	return formula.CNF.WriteDIMACS(a.stdout, formula.Comments()...)
}

func readOnePuzzle(r io.Reader) (grid.Puzzle, error) {
	puzzles := grid.NewReader(r)
	first, err := puzzles.Next()
	if errors.Is(err, io.EOF) {
		err = errors.New("there is no puzzle")
	}
	if err != nil {
		return grid.Puzzle{}, err
	}
	second, err := puzzles.Next()
	if errors.Is(err, io.EOF) {
		return first.Puzzle, nil
	}
	if err == nil {
		err = fmt.Errorf("line %d: a second puzzle begins, but a CNF holds one", second.Line)
	}
	return grid.Puzzle{}, err
}
