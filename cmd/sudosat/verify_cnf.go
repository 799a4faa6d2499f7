package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat/internal/present/terminal"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/verify/cnfcheck"
)

func (a *app) verifyModelCommand() *cli.Command {
	return &cli.Command{
		Name:      "model",
		Usage:     `check a solver's "v" lines against a DIMACS formula`,
		ArgsUsage: "CNF MODEL",
		Description: examples(
			"sudosat verify model formula.cnf answer.txt",
			"cadical formula.cnf | sudosat verify model formula.cnf -"),
		Flags:  []cli.Flag{timeoutFlag(), jsonFlag()},
		Action: func(c *cli.Context) error { return a.verifyAgainstCNF(c, checkModel) },
	}
}

func (a *app) verifyProofCommand() *cli.Command {
	return &cli.Command{
		Name:      "proof",
		Usage:     "check a DRAT or LRAT refutation, text or binary, of a DIMACS formula",
		ArgsUsage: "CNF PROOF",
		Description: examples(
			"sudosat verify proof formula.cnf formula.drat",
			"xz -dc formula.lrat.xz | sudosat verify proof formula.cnf -"),
		Flags:  []cli.Flag{timeoutFlag(), jsonFlag()},
		Action: func(c *cli.Context) error { return a.verifyAgainstCNF(c, checkProof) },
	}
}

// cnfVerdict is what verify model and verify proof report.
type cnfVerdict struct {
	Version int    `json:"version"`
	Verdict string `json:"verdict"`
	Step    int    `json:"step,omitempty"`
	Line    int    `json:"line,omitempty"`
	Reason  string `json:"reason,omitempty"`
	*proofCounts

	summary string
}

type proofCounts struct {
	Format          string `json:"format"`
	Lemmas          int    `json:"lemmas"`
	RATLemmas       int    `json:"rat_lemmas"`
	Deletions       int    `json:"deletions"`
	AbsentDeletions int    `json:"absent_deletions"`
}

type cnfCheck func(context.Context, *cnf.Formula, io.Reader) (cnfVerdict, error)

func checkModel(_ context.Context, f *cnf.Formula, r io.Reader) (cnfVerdict, error) {
	model, err := cnf.ReadModel(r)
	if syntax, malformed := errors.AsType[*cnf.SyntaxError](err); malformed {
		err = &cnfcheck.Rejection{Line: syntax.Line, Reason: "malformed: " + syntax.Cause}
	}
	if err == nil {
		err = cnfcheck.Model(f, model)
	}
	return cnfVerdict{summary: "the model satisfies every clause"}, err
}

func checkProof(ctx context.Context, f *cnf.Formula, r io.Reader) (cnfVerdict, error) {
	report, err := cnfcheck.Proof(ctx, f, r)
	return cnfVerdict{
		proofCounts: &proofCounts{report.Format.String(), report.Lemmas, report.RATLemmas, report.Deletions, report.AbsentDeletions},
		summary: fmt.Sprintf("the formula is unsatisfiable (%v; lemmas: %d, by RAT: %d, deletions: %d)",
			report.Format, report.Lemmas, report.RATLemmas, report.Deletions),
	}, err
}

func (a *app) verifyAgainstCNF(c *cli.Context, check cnfCheck) error {
	if c.Args().Get(0) == "-" && c.Args().Get(1) == "-" {
		return errors.New("only one of the two files can be standard input")
	}
	f, err := readFile(c.Context, a, c.Args().Get(0), cnf.Read)
	if err != nil {
		return err
	}
	verdict, err := readFile(c.Context, a, c.Args().Get(1), func(r io.Reader) (cnfVerdict, error) {
		return check(c.Context, f, r)
	})
	paint, code := a.palette.Good, exitYes
	verdict.Version, verdict.Verdict = jsonVersion, "ACCEPTED"
	if rejection, rejected := errors.AsType[*cnfcheck.Rejection](err); rejected {
		paint, code = a.palette.Bad, exitNo
		verdict.Verdict, verdict.summary = "REJECTED", rejection.Error()
		verdict.Step, verdict.Line, verdict.Reason = rejection.Step, rejection.Line, rejection.Reason
	} else if err != nil {
		return err
	}
	if verdict.proofCounts != nil && verdict.AbsentDeletions > 0 {
		a.logf("warning: deletions of a clause that was not there: %d", verdict.AbsentDeletions)
	}
	if !c.Bool("json") {
		fmt.Fprintf(a.stdout, "%s: %s\n", paint(verdict.Verdict), terminal.Sanitize(verdict.summary))
	} else if err := a.printJSON(verdict); err != nil {
		return err
	}
	return code
}
