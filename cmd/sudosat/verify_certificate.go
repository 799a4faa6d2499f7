package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat/internal/present/terminal"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/verify/certcheck"
)

func (a *app) verifyCertificateCommand() *cli.Command {
	return &cli.Command{
		Name:      "certificate",
		Usage:     "check, without any search, the proof that an F2 answer is optimal",
		ArgsUsage: "[FILE]",
		Description: examples(
			"sudosat solve f2 --certificate f2.cert.gz",
			"sudosat verify certificate f2.cert.gz"),
		Flags:  []cli.Flag{digitsFlag(), recomputeFlag(), timeoutFlag(), jsonFlag()},
		Action: a.verifyCertificate,
	}
}

type certificateJSON struct {
	Version int       `json:"version"`
	Verdict string    `json:"verdict"`
	Reason  string    `json:"reason,omitempty"`
	Rows    []rowJSON `json:"rows,omitempty"`
	// Refuted is left out if the whole strip is.
	Refuted strip.Offset `json:"refuted_bound,omitempty"`
	Bands   int          `json:"bands,omitempty"`
	Cubes   int          `json:"cubes,omitempty"`
	Clauses int          `json:"clauses,omitempty"`
}

func (a *app) verifyCertificate(c *cli.Context) error {
	path := c.Args().First()
	if c.String("digits") == "-" && isStdin(path) {
		return errors.New("only one of the certificate and the digits can be standard input")
	}
	source, err := a.openStrip(c)
	if err != nil {
		return err
	}
	report, err := readFile(c.Context, a, path, func(r io.Reader) (certcheck.Report, error) {
		return certcheck.Check(c.Context, source, r)
	})
	rejection, rejected := errors.AsType[*certcheck.Rejection](err)
	switch {
	case rejected && c.Bool("json"):
		return cmp.Or[error](a.printJSON(certificateJSON{Version: jsonVersion, Verdict: "REJECTED", Reason: rejection.Reason}), exitNo)
	case rejected:
		fmt.Fprintf(a.stdout, "%s: %s\n", a.palette.Bad("REJECTED"), terminal.Sanitize(rejection.Reason))
		return exitNo
	case err != nil:
		return err
	case c.Bool("json"):
		return a.printJSON(certificateJSON{
			Version: jsonVersion, Verdict: "ACCEPTED", Rows: rowsJSON(report.Answer), Refuted: finite(report.Bound),
			Bands: report.Bands, Cubes: report.Cubes, Clauses: report.Clauses,
		})
	}
	claim := noSudoku(report.Bound)
	if report.Answer != nil {
		claim = fmt.Sprintf("the answer is optimal, with largest offset %d", report.Answer.LargestOffset())
	}
	fmt.Fprintf(a.stdout, "%s: %s (%d bands, %d cubes, %d clauses)\n", a.palette.Good("ACCEPTED"), claim, report.Bands, report.Cubes, report.Clauses)
	a.printRows(report.Answer)
	return nil
}
