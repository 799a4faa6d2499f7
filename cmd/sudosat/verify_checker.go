package main

import (
	"cmp"
	"errors"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat/internal/contest/marking"
)

func checkerFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "judge", Usage: "act as a contest's checker, with the arguments and exit codes of `PROTOCOL`: testlib or kattis"},
		// Contest systems pass these to a testlib checker.
		&cli.BoolFlag{Name: "appes", Aliases: []string{"APPES"}, Hidden: true},
		&cli.StringFlag{Name: "testset", Hidden: true},
		&cli.StringFlag{Name: "group", Hidden: true},
	}
}

func (a *app) actAsChecker(c *cli.Context, load judgeLoader) error {
	protocol, err := marking.ParseProtocol(c.String("judge"))
	if err != nil {
		return err
	}
	if c.Bool("json") || c.Bool("csv") {
		return errors.New("--judge does not go with --json or --csv")
	}
	// A fatal error of the runtime exits with 2, a verdict in testlib; this makes it abort.
	debug.SetTraceback("crash")
	args := c.Args().Slice()
	if c.Bool("appes") {
		args = append(args, "-appes")
	}
	// Contest systems take standard error for the message, so nothing else may go there.
	stderr := a.stderr
	a.stderr = io.Discard
	defer func() { a.stderr = stderr }()
	exit, err := protocol.Run(c.Context, args, stderr, func(input string) (marking.Marker, error) {
		return a.marker(load, input)
	})
	return cmp.Or[error](err, exitCode(exit))
}

// checkerFailure gives any error of a checker's command line the exit code for a
// checker's failure. The usual one for wrong usage would blame the contestant.
func (a *app) checkerFailure(args []string, err error) error {
	isChecker := slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return name == "--judge" || name == "-judge"
	})
	if _, concluded := errors.AsType[exitCode](err); err == nil || concluded || !isChecker {
		return err
	}
	a.logf("FAIL %v", err)
	return exitCode(marking.ExitFailure)
}
