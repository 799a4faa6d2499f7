package main

import (
	"strings"

	"github.com/urfave/cli/v2"
)

// commands is the tree of commands, in the order that the help shows them.
func (a *app) commands() []*cli.Command {
	return []*cli.Command{
		group("solve", "solve a problem and verify the answer", "sudosat solve f2",
			a.solveJigsawCommand(), a.solveF1Command(), a.solveF2Command(), a.solveCNFCommand()),
		a.countCommand(),
		a.generateCommand(),
		a.proveCommand(),
		a.findCommand(),
		a.digitsCommand(),
		group("encode", "write a problem as DIMACS CNF", "sudosat encode jigsaw puzzle.txt > puzzle.cnf",
			a.encodeJigsawCommand(), a.encodeF2Command(), a.encodeClaimCommand()),
		group("verify", "judge answers, models, proofs and certificates", "sudosat verify f2 answer.txt",
			a.verifyJigsawCommand(), a.verifyF1Command(), a.verifyF2Command(),
			a.verifyModelCommand(), a.verifyProofCommand(), a.verifyCertificateCommand()),
		group("bench", "time solvers against each other", "sudosat bench run",
			a.benchRunCommand(), a.benchReportCommand(), benchWorkerCommand()),
		a.completionCommand(),
	}
}

// group is a command that only holds others.
func group(name, usage, example string, commands ...*cli.Command) *cli.Command {
	return &cli.Command{Name: name, Usage: usage, Description: examples(example), Subcommands: commands}
}

// examples formats command lines for the end of a command's description.
func examples(lines ...string) string {
	return "Example:\n  " + strings.Join(lines, "\n  ")
}
