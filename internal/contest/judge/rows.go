package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/problem/strip"
)

// Rows returns the Check of sudokus cut from the first decimals digits of source,
// or from all of it if decimals is 0.
func Rows(source strip.Source, decimals strip.Offset, shortest bool) Check {
	gate := &confirm.Strip{Source: source, Bound: decimals - strip.Width + 1, Shortest: shortest}
	if decimals == 0 {
		gate.Bound = confirm.Unlimited
	}
	return func(ctx context.Context, text io.Reader) (reasons []string, malformed bool, err error) {
		submission, err := strip.ReadSubmission(text)
		switch malformed = len(submission.Flaws) > 0; {
		case err != nil || malformed && submission.NoSolution:
		case malformed: // only an answer that is right so far is worth a search
			err = gate.Sudoku(ctx, submission.Answer)
		case submission.NoSolution:
			err = gate.Answer(ctx, nil)
		default:
			err = gate.Answer(ctx, &submission.Answer)
		}
		if wrong, ok := errors.AsType[*confirm.WrongRows](err); ok {
			return append(submission.Flaws, rowReasons(submission, wrong)...), malformed, nil
		}
		return submission.Flaws, malformed, err
	}
}

func rowReasons(submission strip.Submission, wrong *confirm.WrongRows) (reasons []string) {
	for _, fault := range wrong.Faults {
		// A row without a line has a flaw already.
		if line := submission.Lines[fault.Row-1]; line > 0 {
			reasons = append(reasons, fmt.Sprintf("line %d: %s", line, fault.Reason))
		}
	}
	switch {
	case len(wrong.Faults) > 0:
		return reasons
	case submission.NoSolution:
		return []string{`the answer says "no solution", but the strip holds a sudoku`}
	}
	largest := submission.Answer.LargestOffset()
	row := slices.IndexFunc(submission.Answer[:], func(w strip.Window) bool { return w.Offset == largest })
	return []string{fmt.Sprintf("line %d: the sudoku is right, but a shorter prefix exists: the largest offset is %d, and can be %d",
		submission.Lines[row], largest, wrong.Optimum)}
}
