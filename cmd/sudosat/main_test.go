package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sudosat/sudosat/internal/testkit/sattest"
	"github.com/sudosat/sudosat/sat"
)

// TestMain lets scripts run sudosat, and copies of it whose solver lies.
func TestMain(m *testing.M) {
	programs := map[string]func(){"sudosat": main}
	for _, liar := range []sat.Backend{sattest.AlwaysNo, sattest.AllTrue, sattest.AllFalse} {
		programs["sudosat-"+liar.Name()] = func() {
			a := newApp(os.Stdin, os.Stdout, os.Stderr)
			a.backend = liar
			os.Exit(int(a.run(context.Background(), os.Args[1:])))
		}
	}
	testscript.Main(m, programs)
}

// TestScripts runs testdata/script. There $EXAMPLES is the examples folder, and
// "exits CODE PROGRAM ARGS..." is exec with an expected exit code.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

func exits(script *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		script.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	got := 0
	var exit *exec.ExitError
	if err := script.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		script.Fatalf("exit code %d, want %s", got, args[0])
	}
}
