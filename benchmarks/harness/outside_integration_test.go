//go:build integration

package harness

import (
	"testing"

	"github.com/sudosat/sudosat/internal/testkit/gridtest"
)

func TestIntegrationQQWingIsAPeer(t *testing.T) {
	config, seen := configFor(t, "backtrack")
	config.Peers = []Peer{{"qqwing", "qqwing --solve --one-line"}}
	clash := "11" + blank9[2:]
	mustRun(t, suiteOf(t, "", "p.txt", open9+"\n"+dead9+"\n"+clash, "jigsaw.txt", gridtest.Example2), config)
	wantStatuses(t, seen, "qqwing", "solved refuted refuted")
	if len(seen.notices) != 1 || seen.notices[0] != "qqwing skips jigsaw.txt: it does not read 7x7 jigsaws" {
		t.Errorf("notices are %q", seen.notices)
	}
}

func TestIntegrationOutsideSolversOnFormulas(t *testing.T) {
	for _, solver := range []string{"exec:cadical", "exec:minisat"} {
		config, seen := configFor(t, solver)
		const needsSearch = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n"
		mustRun(t, suiteOf(t, "cnf", "yes.cnf", satisfiable, "no.cnf", needsSearch), config)
		wantStatuses(t, seen, solver, "solved refuted")
	}
}
