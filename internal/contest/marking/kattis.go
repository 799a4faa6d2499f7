package marking

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

const (
	kattisAccepted = 42
	kattisRejected = 43
)

// kattis reads the contestant's output from standard input, and ignores the
// problem's validator flags, which follow the three arguments.
func kattis(args []string, stderr io.Writer) (call, error) {
	if len(args) < 3 {
		return call{}, errors.New("a Kattis validator takes INPUT ANSWER FEEDBACK_DIR [ARGS], and the output on standard input")
	}
	deliver := func(o outcome, reasons []string) (int, error) {
		exit, message := kattisRejected, strings.Join(reasons, "\n")+"\n"
		switch o {
		case accepted:
			exit = kattisAccepted
		case unreadable, undecided: // standard input is the contest system's to provide
			exit = ExitFailure
			fmt.Fprint(stderr, "FAIL ", message)
		}
		return exit, os.WriteFile(filepath.Join(args[2], "judgemessage.txt"), []byte(message), 0o666)
	}
	return call{input: args[0], output: "-", juryAnswer: args[1], deliver: deliver}, nil
}
