//go:build integration

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestIntegrationTheNamedSolversProofIsKept(t *testing.T) {
	solver := "exec:'" + os.Getenv("SUDOSAT_CADICAL_LRAT") + "' --lrat"
	run := func(stdin string, args ...string) string {
		var output strings.Builder
		_ = newApp(strings.NewReader(stdin), &output, &output).run(t.Context(), args)
		return output.String()
	}
	proof := filepath.Join(t.TempDir(), "out.lrat")
	for _, command := range []string{"solve jigsaw ../../examples/jigsaw/unsolvable.in", "prove ../../examples/claims/example3.txt"} {
		said := run("", append(strings.Fields(command), "--solver", solver, "--proof", proof)...)
		verdict := run("", "verify", "proof", strings.TrimSuffix(proof, "lrat")+"cnf", proof)
		if !strings.Contains(said, solver+" wrote the proof") || !strings.HasPrefix(verdict, "ACCEPTED") || !strings.Contains(verdict, "LRAT") {
			t.Errorf("%s said\n%s%s", command, said, verdict)
		}
	}
	if said := run(strings.Repeat("123456789", 10), "solve", "f2", "--digits", "-", "--solver", solver, "--certificate", proof); !strings.Contains(said, "wrote and checked") {
		t.Errorf("solve f2 said\n%s", said)
	}
}
