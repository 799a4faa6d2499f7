package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/internal/present/save"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
)

// The SAT competition's exit codes.
const (
	exitSatisfiable   exitCode = 10
	exitUnsatisfiable exitCode = 20
)

func (a *app) solveCNFCommand() *cli.Command {
	return &cli.Command{
		Name:      "cnf",
		Usage:     "solve a DIMACS formula: exit code 10 if it is satisfiable, 20 if not",
		ArgsUsage: "[FILE]",
		Description: examples(
			"sudosat solve cnf formula.cnf",
			"sudosat solve cnf formula.cnf.gz --solver exec:cadical --proof formula.drat"),
		Flags: []cli.Flag{
			solverFlag(), timeoutFlag(), jsonFlag(),
			outputFlag("proof", "write the refutation of an unsatisfiable formula to `FILE`"),
			&cli.BoolFlag{Name: "no-check", Usage: "take the solver's word for UNSATISFIABLE", DisableDefaultText: true},
		},
		Action: a.solveCNF,
	}
}

// cnfJSON is what solve cnf --json writes.
type cnfJSON struct {
	Version int       `json:"version"`
	Status  string    `json:"status"`
	Checked bool      `json:"checked"`
	Solver  string    `json:"solver,omitempty"`
	Prover  string    `json:"prover,omitempty"`
	Model   []cnf.Lit `json:"model,omitzero"`
}

func (a *app) solveCNF(c *cli.Context) error {
	result, err := a.decideCNF(c)
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) || errors.Is(err, sat.ErrSolverFailed) {
		return errors.Join(err, a.printCNF(c, cnfJSON{Version: jsonVersion, Status: sat.Unknown.String()}))
	}
	if err != nil {
		return err
	}
	status, code := sat.Unsatisfiable, exitUnsatisfiable
	if result.Satisfiable {
		status, code = sat.Satisfiable, exitSatisfiable
	}
	a.explainCNF(c, result)
	checked := result.Satisfiable || !c.Bool("no-check")
	answer := cnfJSON{jsonVersion, status.String(), checked, result.Solver, result.Prover, result.Model}
	return cmp.Or[error](a.printCNF(c, answer), code)
}

func (a *app) decideCNF(c *cli.Context) (result sudosat.CNFResult, err error) {
	f, err := readFile(c.Context, a, c.Args().First(), cnf.Read)
	solve := func(proof io.Writer) error {
		result, err = sudosat.SolveCNF(c.Context, f, sudosat.CNFOptions{Options: a.options(c), Proof: proof, NoCheck: c.Bool("no-check")})
		return err
	}
	switch {
	case err != nil:
	case c.IsSet("proof"):
		err = save.Stream(c.String("proof"), solve)
	default:
		err = solve(nil)
	}
	return result, err
}

func (a *app) explainCNF(c *cli.Context, result sudosat.CNFResult) {
	switch {
	case result.Satisfiable && c.Bool("no-check"):
		a.logf("c the model was checked: --no-check skips only the check of a refutation")
	case result.Satisfiable:
		a.logf("c the model was checked")
	case c.Bool("no-check"):
		a.logf("c this verdict was not checked (--no-check)")
	default:
		a.logf("c the refutation was checked")
	}
	a.logStandIn("c ", result)
	if result.Satisfiable && c.IsSet("proof") {
		a.logf("c no proof was written: the formula is satisfiable")
	}
}

func (a *app) printCNF(c *cli.Context, answer cnfJSON) error {
	if c.Bool("json") {
		return a.printJSON(answer)
	}
	fmt.Fprintln(a.stdout, "s", answer.Status)
	if answer.Status != sat.Satisfiable.String() {
		return nil
	}
	const width = 78
	line := "v"
	for _, l := range append(answer.Model, 0) {
		word := " " + strconv.Itoa(int(l))
		if len(line)+len(word) > width {
			fmt.Fprintln(a.stdout, line)
			line = "v"
		}
		line += word
	}
	fmt.Fprintln(a.stdout, line)
	return nil
}
