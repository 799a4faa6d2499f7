package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sudosat/sudosat/benchmarks/result"
	"github.com/sudosat/sudosat/internal/present/suggest"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/sat/external"
)

// contestant is a solver of ours in its worker, or a peer.
type contestant interface {
	// warmUp tries some of the problems, and returns the outcomes of the first ones.
	warmUp(ctx context.Context, problems []problem) ([]outcome, error)
	// run returns the outcomes of the first problems, one at least.
	run(ctx context.Context, problems []problem) ([]outcome, error)
	close()
}

// entrant is a contestant with the names that its records carry.
type entrant struct {
	contestant
	solver  result.Solver
	command string
}

// heat is the part of a run that covers one set.
type heat struct {
	*set
	settings result.Settings
	// mine are the set's instances that fall to this shard.
	mine     []instance
	entrants []*entrant
}

// plan works out every heat, so that a mistake shows before anything is timed.
func (c *Config) plan(suite *Suite) ([]*heat, error) {
	for _, omission := range suite.omissions {
		c.Observer.Notice(omission)
	}
	if err := c.validate(suite); err != nil {
		return nil, err
	}
	var heats []*heat
	position := 0
	for _, s := range suite.sets {
		h := &heat{set: s, settings: c.Settings}
		h.settings.Limit = cmp.Or(c.Settings.Limit, s.limit)
		h.settings.Shuffle = c.Settings.Shuffle && !s.task.asGiven
		for _, instance := range s.instances {
			if c.Shards == 0 || position%c.Shards == c.Shard-1 {
				h.mine = append(h.mine, instance)
			}
			position++
		}
		if err := c.enterSolvers(h); err != nil {
			return nil, err
		}
		if err := c.enterPeers(h); err != nil {
			return nil, err
		}
		if len(h.entrants) == 0 {
			return nil, fmt.Errorf("none of the solvers can do the task %s; try %s", s.task.name, s.task.solvers[0])
		}
		heats = append(heats, h)
	}
	return heats, c.checkBaseline(heats)
}

func (c *Config) checkBaseline(heats []*heat) error {
	var labels []string
	for _, h := range heats {
		for _, e := range h.entrants {
			if label := e.solver.Label(); !slices.Contains(labels, label) {
				labels = append(labels, label)
			}
		}
	}
	if c.Baseline == "" || slices.Contains(labels, c.Baseline) {
		return nil
	}
	return suggest.Unknown("baseline", c.Baseline, labels)
}

func (c *Config) enterSolvers(h *heat) error {
	names := c.Solvers
	if len(names) == 0 {
		names = h.solvers
	}
	for _, name := range names {
		e, err := parseEngine(name)
		if err != nil {
			return err
		}
		if !slices.Contains(h.task.methods, e.Method) {
			c.Observer.Notice(fmt.Sprintf("%s skips %s: it cannot do the task %s", e.Name, h.name, h.task.name))
			continue
		}
		encodings, err := c.encodingsFor(e, h.task)
		if err != nil {
			return err
		}
		for _, encoding := range encodings {
			solver := result.Solver{Name: e.Name, Encoding: encoding}
			if !slices.ContainsFunc(h.entrants, func(e *entrant) bool { return e.solver == solver }) {
				h.entrants = append(h.entrants, &entrant{solver: solver, contestant: &worker{command: c.Worker, solver: solver, settings: h.settings}})
			}
		}
	}
	return nil
}

func (c *Config) encodingsFor(e engine.Engine, t *task) ([]string, error) {
	if len(c.Encodings) == 0 || t.checkEncoding == nil {
		return []string{""}, nil
	}
	for _, name := range c.Encodings {
		if err := t.checkEncoding(name); err != nil {
			return nil, err
		}
	}
	if !e.UsesSAT() {
		return []string{""}, nil
	}
	return c.Encodings, nil
}

func (c *Config) enterPeers(h *heat) error {
	for _, p := range c.Peers {
		program, err := external.New(p.Command) // split by the rules, and with the errors, of an outside solver
		if err != nil {
			return fmt.Errorf("peer %s: %w", p.Name, err)
		}
		if h.task.name != puzzleTask {
			c.Observer.Notice(fmt.Sprintf("%s skips %s: peers solve puzzles only", p.Name, h.name))
			continue
		}
		h.entrants = append(h.entrants, &entrant{
			solver: result.Solver{Name: p.Name}, command: p.Command,
			contestant: &peer{Peer: p, words: program.Args(), settings: h.settings},
		})
	}
	return nil
}
