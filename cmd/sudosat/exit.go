package main

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/sat"
)

// exitCode, as an action's error, ends a command that has said all it has to say.
type exitCode int

const (
	exitYes           exitCode = 0 // solved, accepted, valid
	exitNo            exitCode = 1 // no solution, rejected, invalid
	exitUsage         exitCode = 2 // wrong usage, or a file that cannot be read or written
	exitUndecided     exitCode = 3
	exitContradiction exitCode = 4
	exitClosedPipe    exitCode = 141 // what a shell reports for SIGPIPE
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// report explains an action's error on standard error and returns its exit code.
func (a *app) report(err error) exitCode {
	var code exitCode
	switch {
	case err == nil:
		return exitYes
	case errors.As(err, &code):
		return code
	case errors.Is(err, sudosat.ErrContradiction):
		code = exitContradiction
	case errors.Is(err, sat.ErrSolverFailed):
		code = exitUndecided
	case errors.Is(err, sudosat.ErrGaveUp):
		code, err = exitUndecided, fmt.Errorf("undecided: %w", err)
	case errors.Is(err, syscall.EPIPE):
		return exitClosedPipe
	case errors.Is(err, context.DeadlineExceeded):
		code, err = exitUndecided, errors.New("undecided: time ran out")
	case errors.Is(err, context.Canceled):
		code, err = exitUndecided, errors.New("undecided: interrupted")
	default:
		code = exitUsage
	}
	a.logf("sudosat: %v", err)
	return code
}
