package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sudosat/sudosat/benchmarks/result"
	"github.com/sudosat/sudosat/internal/solve/engine"
)

const (
	maxRepeats = 10_000
	maxLimit   = 30 * 24 * time.Hour
)

// Config says what to run on a suite, and how.
type Config struct {
	// Solvers are names as for sudosat.Options. None means the task's usual ones.
	Solvers []string
	// Encodings are each paired with every solver that encodes.
	Encodings []string
	// Peers run beside the solvers, on the puzzles that they can read.
	Peers []Peer
	// Baseline, if not empty, is the label that a report will give ratios to.
	// Run only checks it, so that a misspelling does not cost a whole run.
	Baseline string
	// Repeats is how often each solver meets each instance.
	Repeats int
	// Settings.Limit may be 0 for the usual limit of each set.
	Settings result.Settings
	// Shard, from 1 to Shards, picks every Shards-th instance. Two zeros mean all.
	Shard, Shards int
	// Out, if not empty, is the result file to resume from and append to.
	Out string
	// Worker is the path and the arguments of a program that calls Serve.
	Worker []string
	// Observer is told how the run goes.
	Observer Observer
}

// Observer follows a run. Its methods are called outside the clock, one at a time.
type Observer interface {
	// Record receives each result of the run, resumed ones too.
	Record(result.Record)
	// Progress says how many runs are over, and what is next.
	Progress(done, total int, next string)
	// Notice receives a sentence about what was resumed or skipped.
	Notice(string)
}

// Peer is an outside program that reads one-line puzzles from standard input
// and writes a line for each: the solution, or words such as "no solution".
type Peer struct {
	Name string
	// Command is split into words, and never given to a shell.
	Command string
}

func (c *Config) validate(suite *Suite) error {
	switch {
	case len(c.Worker) == 0 || c.Observer == nil:
		return errors.New("a run needs a worker and an observer")
	case len(suite.sets) == 0:
		return errors.New("there is no instance to run")
	case c.Repeats < 1 || c.Repeats > maxRepeats:
		return fmt.Errorf("the repeats must be from 1 to %d, not %d", maxRepeats, c.Repeats)
	case c.Settings.Threads < 1:
		return fmt.Errorf("the threads must be at least 1, not %d", c.Settings.Threads)
	case c.Settings.Limit < 0 || c.Settings.Limit > maxLimit:
		return fmt.Errorf("the time limit must be at most %v, not %v", maxLimit, c.Settings.Limit)
	case (c.Shard != 0 || c.Shards != 0) && (c.Shard < 1 || c.Shard > c.Shards):
		return fmt.Errorf("there is no shard %d/%d: shards count from 1 to their number", c.Shard, c.Shards)
	case len(c.Encodings) > 0 && !slices.ContainsFunc(suite.sets, func(s *set) bool { return s.task.checkEncoding != nil }):
		return fmt.Errorf("the task %s has no encodings to choose from", suite.sets[0].task.name)
	}
	names := slices.Concat(engine.Names(), c.Solvers)
	for _, p := range c.Peers {
		if p.Name == "" || strings.Contains(p.Name, "/") || slices.Contains(names, p.Name) {
			return fmt.Errorf("a peer needs a name of its own, without a slash, and %q is none", p.Name)
		}
		names = append(names, p.Name)
	}
	return nil
}
