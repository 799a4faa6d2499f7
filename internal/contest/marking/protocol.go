package marking

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/sudosat/sudosat/internal/present/suggest"
)

// ExitFailure is the exit code, in both protocols, for a fault that is not the contestant's.
const ExitFailure = 3

// maxMessageReasons keeps a message within what contest systems store and show.
const maxMessageReasons = 100

// Protocol is the way in which a contest system calls a checker.
type Protocol func(args []string, stderr io.Writer) (call, error)

// call is one run of a checker.
type call struct {
	input, output, juryAnswer string
	// deliver leaves the message where the contest system looks for it, and
	// returns the exit code. The outcome undecided is the checker's failure.
	deliver func(o outcome, reasons []string) (int, error)
}

// ParseProtocol returns the protocol called "testlib" or "kattis".
func ParseProtocol(name string) (Protocol, error) {
	switch name {
	case "testlib":
		return testlib, nil
	case "kattis":
		return kattis, nil
	}
	return nil, suggest.Unknown("protocol", name, []string{"testlib", "kattis"})
}

// Loader reads the problem from a test's input file.
type Loader func(input string) (Marker, error)

// Run acts as a checker that was called with args, and returns its exit code. An
// error is a failure that could not be delivered, and calls for ExitFailure.
func (p Protocol) Run(ctx context.Context, args []string, stderr io.Writer, load Loader) (int, error) {
	c, err := p(args, stderr)
	if err != nil {
		return ExitFailure, err
	}
	result, err := c.mark(ctx, load)
	if err != nil {
		result = Result{outcome: undecided, reasons: []string{err.Error()}}
	}
	reasons := result.safeReasons()
	if result.outcome == accepted {
		reasons = []string{"the answer is correct"}
	}
	if more := len(reasons) - maxMessageReasons; more > 0 {
		reasons = append(reasons[:maxMessageReasons], fmt.Sprintf("and %d more", more))
	}
	return c.deliver(result.outcome, reasons)
}

func (c call) mark(ctx context.Context, load Loader) (result Result, err error) {
	// A panic exits with 2, which testlib reads as the contestant's fault.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	// The rules decide, so the jury's answer is not read; but a call that names
	// files that do not exist is set up wrongly.
	for _, path := range []string{c.input, c.juryAnswer} {
		if _, err := os.Stat(path); err != nil {
			return result, err
		}
	}
	marker, err := load(c.input)
	if err != nil {
		return result, err
	}
	return marker.mark(ctx, File{Path: c.output})
}
