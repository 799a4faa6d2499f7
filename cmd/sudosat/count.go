package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/encode/jigsaw"
	"github.com/sudosat/sudosat/internal/solve/ordered"
	"github.com/sudosat/sudosat/problem/grid"
)

func (a *app) countCommand() *cli.Command {
	return &cli.Command{
		Name:      "count",
		Usage:     "count the solutions of sudokus",
		ArgsUsage: "[FILE]",
		Description: examples(
			"sudosat count examples/jigsaw/example1.in",
			"sudosat count --limit 2 puzzles.txt"),
		Flags: []cli.Flag{
			atLeastFlag(1, &cli.IntFlag{Name: "limit", Value: 100_000, Usage: "stop at `N` solutions, and print \"at least N\""}),
			solverFlag(), encodingFlag(jigsaw.EncodingNames), timeoutFlag(), jobsFlag(), jsonFlag(),
		},
		Action: a.count,
	}
}

// countJSON is the line that count --json writes for each puzzle.
type countJSON struct {
	Version int `json:"version"`
	Line    int `json:"line"`
	// Status is "exact", "at least" or "unreadable".
	Status    string `json:"status"`
	Solutions *int   `json:"solutions,omitempty"`
	Error     string `json:"error,omitempty"`

	puzzle grid.Puzzle
	err    error // from reading it
}

func (a *app) count(c *cli.Context) error {
	in, err := a.open(c.Context, c.Args().First())
	if err != nil {
		return err
	}
	defer in.Close()
	run := &countRun{app: a, file: in.name, limit: c.Int("limit"), solving: a.options(c), asJSON: c.Bool("json")}
	lines := func(yield func(countJSON) bool) {
		for entry, err := range grid.NewReader(in).All() {
			if !yield(countJSON{Version: jsonVersion, Line: entry.Line, puzzle: entry.Puzzle, err: err}) {
				return
			}
		}
	}
	err = ordered.Map(c.Context, jobs(c), lines, run.countPuzzle, flushAfter(a, run.print))
	if err == nil && run.counted+run.unreadable == 0 {
		err = errors.New("there is no puzzle")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	return run.code
}

// countRun counts for one file.
type countRun struct {
	*app
	file    string
	limit   int
	solving sudosat.Options
	asJSON  bool

	counted, unreadable int
	code                exitCode
}

func (r *countRun) countPuzzle(ctx context.Context, _ int, line *countJSON) error {
	if unreadable, ok := errors.AsType[*grid.SyntaxError](line.err); ok {
		line.Line, line.Status, line.Error = unreadable.Line, "unreadable", unreadable.Err.Error()
		return nil
	}
	if line.err != nil {
		return line.err
	}
	solutions, err := sudosat.CountJigsaw(ctx, line.puzzle, r.limit, r.solving)
	if err != nil {
		return fmt.Errorf("line %d: %w", line.Line, err)
	}
	if line.Status, line.Solutions = "exact", &solutions; solutions == r.limit {
		line.Status = "at least"
	}
	return nil
}

func (r *countRun) print(line *countJSON) error {
	if !r.asJSON {
		r.printText(line)
	} else if err := r.printJSON(line); err != nil {
		return err
	}
	if line.Solutions == nil {
		r.unreadable, r.code = r.unreadable+1, exitUsage
		r.logf("sudosat: %s: line %d: %s", r.file, line.Line, line.Error)
	} else if r.counted++; *line.Solutions == 0 {
		r.code = max(r.code, exitNo)
	}
	return nil
}

// printText marks the place of an unreadable puzzle only in a file that has a readable one.
func (r *countRun) printText(line *countJSON) {
	if r.counted == 0 {
		if line.Solutions == nil {
			return
		}
		fmt.Fprint(r.stdout, strings.Repeat("unreadable\n", r.unreadable))
	}
	switch {
	case line.Solutions == nil:
		fmt.Fprintln(r.stdout, "unreadable")
	case *line.Solutions == r.limit:
		fmt.Fprintln(r.stdout, "at least", r.limit)
	default:
		fmt.Fprintln(r.stdout, *line.Solutions)
	}
}
