package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat/encode/band"
	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/sat"
)

func (a *app) encodeF2Command() *cli.Command {
	return &cli.Command{
		Name:  "f2",
		Usage: "write as CNF that a sudoku can be cut from π within a bound",
		Description: "The single CNF is the readable one, for small bounds. The cubes are what solve f2 refutes.\n\n" + examples(
			"sudosat encode f2 --bound 500000 | cadical",
			"sudosat encode f2 --bound 8000000 --cube 1 > cube.cnf"),
		Flags: []cli.Flag{
			boundFlag(),
			&cli.IntFlag{Name: "cube", DefaultText: "the single CNF", Usage: fmt.Sprintf("write only cube `N`, from 1 to %d", band.Cubes)},
			digitsFlag(), timeoutFlag(),
		},
		Action: a.encodeF2,
	}
}

func (a *app) encodeF2(c *cli.Context) error {
	bound := boundOf(c)
	if bound == nil {
		return errors.New("--bound is missing: give the largest offset allowed")
	}
	source, err := a.openStrip(c)
	if err != nil {
		return err
	}
	var formula *sat.CNF
	var comments []string
	if c.IsSet("cube") {
		formula, comments, err = pi.CubeFormula(c.Context, source, *bound, c.Int("cube"))
	} else {
		formula, comments, err = pi.SingleFormula(c.Context, source, *bound)
	}
	if err != nil {
		return err
	}
	return formula.WriteDIMACS(a.stdout, comments...)
}
