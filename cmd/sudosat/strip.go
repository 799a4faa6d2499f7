package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/internal/present/terminal"
	"github.com/sudosat/sudosat/problem/strip"
)

func digitsFlag() cli.Flag {
	return fileFlag("digits", "take the strip from the digits in `FILE` (- is standard input) instead of π")
}

func recomputeFlag() cli.Flag {
	return &cli.BoolFlag{Name: "recompute", Usage: "compute the digits of π instead of using the embedded index", DisableDefaultText: true}
}

func boundFlag() cli.Flag {
	return &cli.Int64Flag{Name: "bound", Usage: "allow no offset above `N`", DefaultText: "none", Action: atLeast[int64]("bound", 0)}
}

// boundOf returns --bound, or nil.
func boundOf(c *cli.Context) *strip.Offset {
	if !c.IsSet("bound") {
		return nil
	}
	return new(strip.Offset(c.Int64("bound")))
}

// openStrip returns the strip that --digits names, or else π. It reads the whole
// file, so that a fault anywhere in it is reported.
func (a *app) openStrip(c *cli.Context) (strip.Source, error) {
	switch {
	case c.Bool("recompute") && c.IsSet("digits"):
		return nil, errors.New("--digits and --recompute name two strips: give one of them")
	case c.Bool("recompute"):
		return sudosat.RecomputedPi(func(decimals int) { a.logf("computed %d decimals of π", decimals) }), nil
	case !c.IsSet("digits"):
		return strip.Pi(), nil
	case c.String("digits") == "":
		return nil, errors.New("--digits needs a file, or - for standard input")
	}
	return readFile(c.Context, a, c.String("digits"), func(r io.Reader) (strip.Source, error) {
		digits, err := strip.NewDigitReader(r)
		if err != nil {
			return nil, err
		}
		a.logf("%s", digits.Origin())
		_, err = digits.ReadToEnd(c.Context)
		return digits, err
	})
}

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
	_, err = a.stdout.Write(decimals)
	fmt.Fprintln(a.stdout)
	return err
}
