package main

import (
	"fmt"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/internal/present/terminal"
)

func (a *app) digitsCommand() *cli.Command {
	return &cli.Command{
		Name:      "digits",
		Usage:     "compute π to N decimals, cut and never rounded",
		ArgsUsage: "N",
		Description: fmt.Sprintf("N is at most %d. An independent formula confirms the digits before they are printed.\n\n%s",
			sudosat.MaxPiDecimals, examples("sudosat digits 50", "sudosat digits 10000000 > pi.txt")),
		Flags:  []cli.Flag{timeoutFlag()},
		Action: a.printDigits,
	}
}

func (a *app) printDigits(c *cli.Context) error {
	n, err := strconv.Atoi(c.Args().First())
	if err != nil {
		return fmt.Errorf("the number of decimals must be from 0 to %d in plain digits, not %q", sudosat.MaxPiDecimals, c.Args().First())
	}
	// A bar that cannot be drawn is no reason to stop.
	bar := terminal.NewProgress(a.stderr, "computing π", 100)
	decimals, err := sudosat.ComputePi(c.Context, n, func(percent int) { _ = bar.Set(percent) })
	_ = bar.Finish()
	if err != nil {
		return err
	}
	fmt.Fprint(a.stdout, "3.")
	if _, err := a.stdout.Write(decimals); err != nil {
		return err
	}
	fmt.Fprintln(a.stdout)
	return nil
}
