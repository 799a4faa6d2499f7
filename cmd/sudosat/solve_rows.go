package main

import (
	"cmp"
	"errors"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/present/draw"
	"github.com/sudosat/sudosat/internal/present/save"
	"github.com/sudosat/sudosat/problem/strip"
)

func (a *app) solveF1Command() *cli.Command {
	return a.solveRowsCommand("f1", "cut any sudoku from the digits of π",
		"sudosat solve f1", "sudosat solve f1 --digits e.txt")
}

func (a *app) solveF2Command() *cli.Command {
	return a.solveRowsCommand("f2", "cut a sudoku from the shortest possible prefix of π",
		"sudosat solve f2", "sudosat solve f2 --recompute --svg f2.svg", "sudosat solve f2 --digits e.txt --certificate e.cert.gz")
}

func (a *app) solveRowsCommand(name, usage string, lines ...string) *cli.Command {
	return &cli.Command{
		Name: name, Usage: usage, Description: examples(lines...),
		Flags: []cli.Flag{
			digitsFlag(), recomputeFlag(), boundFlag(), solverFlag(),
			&cli.BoolFlag{Name: "no-pruning", Usage: "turn preprocessing off, so that the SAT solver refutes every cube", DisableDefaultText: true},
			timeoutFlag(), jobsFlag(), jsonFlag(),
			outputFlag("svg", "draw the sudoku in `FILE`"),
			outputFlag("certificate", "find the shortest prefix, and write the proof that it is to `FILE`"),
		},
		// An F2 answer is an F1 answer too.
		Action: func(c *cli.Context) error { return a.solveRows(c, name == "f2" || c.IsSet("certificate")) },
	}
}

func (a *app) solveRows(c *cli.Context, shortest bool) error {
	source, err := a.openStrip(c)
	if err != nil {
		return err
	}
	solve := sudosat.SolveF1
	if shortest {
		solve = sudosat.SolveF2
	}
	result, err := solve(c.Context, source, sudosat.RowsOptions{
		Options: a.options(c), Bound: boundOf(c), NoPruning: c.Bool("no-pruning"), Progress: a.logStep,
	})
	if errors.Is(err, sudosat.ErrContradiction) {
		return err
	}
	outcome := rowsOutcome{Result: result, shortest: shortest, finished: err == nil}
	err = cmp.Or(a.reportRows(outcome, c.Bool("json")), writeRowsSVG(c, outcome), err)
	if errors.Is(err, sudosat.ErrTooManyBands) { // not in report, as for encode it is wrong usage
		a.logf("sudosat: undecided: %v", err)
		return exitUndecided
	}
	if err == nil && c.IsSet("certificate") {
		err = a.writeCertificate(c, source, result)
	}
	if err == nil && result.Answer == nil {
		return exitNo
	}
	return err
}

func writeRowsSVG(c *cli.Context, outcome rowsOutcome) error {
	if outcome.Answer == nil {
		return nil
	}
	digits := "π"
	if c.IsSet("digits") {
		digits = "the strip"
	}
	title := "A sudoku cut from " + digits
	if outcome.optimal() {
		title = "The sudoku from the shortest prefix of " + digits
	}
	return saveSVG(c, func() []byte { return draw.Strip(*outcome.Answer, title) })
}

func (a *app) writeCertificate(c *cli.Context, source strip.Source, result pi.Result) error {
	path, start := c.String("certificate"), time.Now()
	file, err := sudosat.CertifyF2(c.Context, source, result, a.options(c))
	if err == nil {
		err = save.File(path, file)
	}
	if err != nil {
		a.logf("no certificate was written")
		return err
	}
	a.logf("wrote and checked %s: %.1f MB in %.2f s", path, float64(len(file))/1e6, time.Since(start).Seconds())
	return nil
}
