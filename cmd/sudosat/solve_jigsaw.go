package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/problem/grid"
)

func (a *app) solveJigsawCommand() *cli.Command {
	return &cli.Command{
		Name:      "jigsaw",
		Aliases:   []string{"sudoku"},
		Usage:     "solve sudokus of any size and layout",
		ArgsUsage: "[FILE]",
		Description: examples(
			"sudosat solve jigsaw examples/jigsaw/example2.in",
			"sudosat solve sudoku --solver auto puzzles.txt > solutions.txt"),
		Flags: []cli.Flag{
			solverFlag(), encodingFlag(jigsaw.EncodingNames), timeoutFlag(), jobsFlag(), jsonFlag(),
			proofPairFlag("for a puzzle without a solution, write a refutation to `FILE` and its CNF beside it"),
			&cli.BoolFlag{Name: "explain", Usage: "for a puzzle without a solution, name a minimal set of givens that conflict", DisableDefaultText: true},
			outputFlag("svg", "draw the first puzzle, with its solution, in `FILE`"),
		},
		Action: a.solveJigsaw,
	}
}

func (a *app) solveJigsaw(c *cli.Context) error {
	if _, err := jigsaw.ParseEncoding(c.String("encoding")); err != nil {
		return err
	}
	in, err := a.open(c.Context, c.Args().First())
	if err != nil {
		return err
	}
	defer in.Close()
	run := &jigsawRun{app: a, c: c, file: in.name, asJSON: c.Bool("json")}
	if err := sudosat.SolveJigsaws(c.Context, grid.NewReader(in), a.options(c), flushAfter(a, run.print)); err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	return run.finish()
}

// jigsawRun prints the results of one file and keeps their tally.
type jigsawRun struct {
	*app
	c      *cli.Context
	file   string
	asJSON bool

	solved, unsolvable, unreadable, preprocessed int
	// form is that of the last answer. unanswered counts the unreadable puzzles
	// whose place in the output is still to be marked: a file with no
	// readable puzzle gets no output at all.
	form       grid.Form
	unanswered int
}

func (r *jigsawRun) print(item *sudosat.JigsawItem) error {
	why, err := r.explain(item)
	if err != nil {
		return err
	}
	if err := r.draw(item, why); err != nil {
		return err
	}
	if r.asJSON {
		if err := r.printJSON(newJigsawJSON(item, why)); err != nil {
			return err
		}
	} else {
		r.printText(item)
	}
	if item.Preprocessed {
		r.preprocessed++
	}
	switch {
	case item.Unreadable != nil:
		r.unreadable++
		r.logf("sudosat: %s: %v", r.file, item.Unreadable)
	case item.Solution != nil:
		r.solved++
	default:
		r.unsolvable++
		for _, clash := range item.Clashes {
			r.logf("%s: line %d: the givens clash: %s", r.file, item.Line, clash)
		}
		return r.prove(item)
	}
	return nil
}

func (r *jigsawRun) printText(item *sudosat.JigsawItem) {
	answered := r.solved+r.unsolvable > 0
	if item.Unreadable == nil {
		r.form = item.Form
	} else if !answered {
		r.unanswered++
		return
	}
	separator := ""
	if r.form == grid.Rows {
		separator = "\n"
	}
	for ; r.unanswered > 0; r.unanswered-- {
		fmt.Fprint(r.stdout, "unreadable\n", separator)
	}
	text := r.stdout.AvailableBuffer()
	if answered {
		text = append(text, separator...)
	}
	switch {
	case item.Unreadable != nil:
		text = append(text, "unreadable\n"...)
	case item.Solution == nil:
		text = append(text, "no solution\n"...)
	default:
		text = grid.AppendGrid(text, item.Solution, item.Form)
	}
	_, _ = r.stdout.Write(text) // Flush reports the error
}

// prove carries out --proof.
func (r *jigsawRun) prove(item *sudosat.JigsawItem) error {
	if !r.c.IsSet("proof") {
		return nil
	}
	formula, line := jigsaw.Formula{Named: true}, 0
	if err := formula.Encode(r.c.Context, item.Puzzle, jigsaw.Extended(item.Puzzle.Size)); err != nil {
		return err
	}
	if r.unsolvable > 1 {
		line = item.Line
	}
	comments := []string{fmt.Sprintf("the puzzle at line %d of %s", item.Line, r.file)}
	return r.writeProof(r.c, &formula.CNF, comments, line, fmt.Sprintf("line %d: ", item.Line))
}

func (r *jigsawRun) finish() error {
	total := r.solved + r.unsolvable + r.unreadable
	if total > 1 {
		r.logf("%d puzzles: %s", total, r.tally())
	}
	if r.c.String("proof") != "" && r.unsolvable == 0 {
		r.logf("no proof was written: there is no puzzle without a solution")
	}
	switch {
	case total == 0:
		return errors.New(r.file + ": there is no puzzle")
	case r.unreadable > 0:
		return exitUsage
	case r.unsolvable > 0:
		return exitNo
	}
	return nil
}

func (r *jigsawRun) tally() string {
	parts := []string{fmt.Sprintf("%d solved", r.solved)}
	add := func(count int, what string) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, what))
		}
	}
	add(r.unsolvable, "without a solution")
	add(r.unreadable, "unreadable")
	add(r.preprocessed, "finished by preprocessing alone")
	return strings.Join(parts, ", ")
}
