package harness

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sudosat/sudosat"
	"github.com/sudosat/sudosat/benchmarks/result"
	"github.com/sudosat/sudosat/internal/testkit/gridtest"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/sat"
)

func configWithPeer(t *testing.T, vice string) (Config, *recorder) {
	t.Helper()
	config, seen := configFor(t, "backtrack")
	config.Peers = []Peer{{vice, strconv.Quote(config.Worker[0]) + " peer " + vice}}
	return config, seen
}

func TestPeerRunsOnWhatItCanRead(t *testing.T) {
	config, seen := configWithPeer(t, "classic")
	mustRun(t, suiteOf(t, "", "p.txt", open9+"\n"+dead9, "j.txt", gridtest.Example2), config)
	wantStatuses(t, seen, "classic", "solved refuted")
	if want := []string{"classic skips j.txt: it does not read 7x7 jigsaws"}; !slices.Equal(seen.notices, want) {
		t.Errorf("notices are %q", seen.notices)
	}
}

func TestPeerFailureFallsOnItsPuzzle(t *testing.T) {
	t.Parallel()
	for vice, want := range map[string]string{"hangs": "solved timeout", "exits": "solved crashed"} {
		t.Run(vice, func(t *testing.T) {
			t.Parallel()
			config, seen := configWithPeer(t, vice)
			config.Settings.Limit = stopLimit
			mustRun(t, puzzles(t, open9, blank9), config)
			wantStatuses(t, seen, vice, want)
		})
	}
}

func TestBadPeerFailsTheRunByName(t *testing.T) {
	for _, c := range []struct {
		vice, message string
		kind          error
	}{
		{"errs", "errs gave a wrong answer on p.txt, line 2", sudosat.ErrContradiction},
		{"gives-up", "gives-up gave a wrong answer on p.txt, line 2", sudosat.ErrContradiction},
		{"mute", `wrote 0 answers, and the line "peer 1.0, ready"`, sat.ErrSolverFailed},
	} {
		config, _ := configWithPeer(t, c.vice)
		err := Run(t.Context(), puzzles(t, open9, blank9), config)
		wantError(t, err, c.message)
		if !errors.Is(err, c.kind) {
			t.Errorf("%v does not wrap %v", err, c.kind)
		}
	}
}

func TestBatchSharesItsTimeAndEveryCopyIsKept(t *testing.T) {
	const one, other = "1234341221434321", "4321214334121234"
	four := shape{2, 2}.trivial()
	p := &peer{lead: []problem{four}}
	l := launch{Cost: result.Cost{Wall: 600, CPU: 60}, output: []byte(strings.Repeat(one+"\n", 6) + other)}
	answers, err := p.answers(l, []problem{four, four}, 3)
	if err != nil {
		t.Fatal(err)
	}
	outcomes := l.outcomes(answers, 3)
	if want := (result.Cost{Wall: 100, CPU: 10, Batch: 2}); outcomes[0].Cost != want || outcomes[1].Cost != want {
		t.Errorf("costs are %+v, want %+v", outcomes, want)
	}
	if len(outcomes[0].Others) != 0 || len(outcomes[1].Others) != 1 {
		t.Errorf("the differing answer to the last copy was not kept apart: %+v", outcomes)
	}
}

func TestQuickLaunchGetsMoreCopies(t *testing.T) {
	p := &peer{startUp: result.Cost{Wall: time.Millisecond}}
	for wall, want := range map[time.Duration]int{1: 31, 3 * time.Millisecond: 11, 20 * time.Millisecond: 1} {
		if got := p.copiesFor(launch{Cost: result.Cost{Wall: wall}, inputSize: 100}, 1); got != want {
			t.Errorf("after %v: %d copies, want %d", wall, got, want)
		}
	}
	if got := p.copiesFor(launch{Cost: result.Cost{Wall: 1}, inputSize: maxPeerInput}, 5); got != 5 {
		t.Errorf("the largest input grew to %d copies", got)
	}
}

func TestReadPeerLine(t *testing.T) {
	const puzzle, solution = "12.43412214.4321", "1234341221434321"
	for line, want := range map[string]string{
		solution + "\r\n":                 solution,
		puzzle + ":1:" + solution:         solution,
		"17, " + solution + ", 0.01":      solution,
		solution + " aabbaabbccddccdd":    solution,
		"1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1": solution,
		puzzle:                            puzzle,
		puzzle + ":0:":                    "none",
		puzzle + " UNSAT":                 "none",
		"Puzzle is not possible.":         "none",
		"No  Solution":                    "none",
		"10 solutions a second":           "remark",
		"responsibilities":                "remark",
		solution[1:]:                      "remark",
		"":                                "remark",
	} {
		got := "remark"
		if a, found := readPeerLine(line, 4); a.None {
			got = "none"
		} else if found {
			got = strings.TrimSpace(string(grid.AppendGrid(nil, a.Grid, grid.CharLine)))
		}
		if got != want {
			t.Errorf("%q is read as %s, want %s", line, got, want)
		}
	}
}

func FuzzReadPeerLine(f *testing.F) {
	f.Add("12.43412214.4321:1:1234341221434321", uint8(3))
	f.Add("1 2 2 1", uint8(1))
	f.Add("ééé1", uint8(1))
	f.Add("Aé1", uint8(1))
	f.Fuzz(func(t *testing.T, line string, sizeLess1 uint8) {
		size := int(sizeLess1)%grid.MaxSize + 1
		if a, found := readPeerLine(line, size); found && !a.None && (len(a.Grid) != size*size || int(slices.Max(a.Grid)) > size) {
			t.Errorf("%q gives the grid %v at size %d", line, a.Grid, size)
		}
	})
}
