package main

import (
	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/problem/claim/notation"
)

func (a *app) encodeClaimCommand() *cli.Command {
	return &cli.Command{
		Name:      "claim",
		Usage:     "write the steps of a claim as one CNF, unsatisfiable exactly if the claim is valid",
		ArgsUsage: "[FILE]",
		Description: "The solver chooses the steps: how bare runs of digits are read, and which cell kills a side.\n\n" +
			examples("sudosat encode claim post.txt | sudosat solve cnf"),
		Flags:  []cli.Flag{solverFlag(), timeoutFlag()},
		Action: a.encodeClaim,
	}
}

func (a *app) encodeClaim(c *cli.Context) error {
	positions, err := readFile(c.Context, a, c.Args().First(), notation.Read)
	if err != nil {
		return err
	}
	formula, comments, err := sudosat.EncodeClaims(c.Context, positions, a.options(c))
	if err != nil {
		return err
	}
	return formula.WriteDIMACS(a.stdout, comments...)
}
