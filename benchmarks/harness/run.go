// Package harness times solvers on the same instances under the same rules,
// and has every answer verified outside the clock. docs/harness.md gives the
// method and its reasons.
package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sudosat/sudosat/benchmarks/result"
	"github.com/sudosat/sudosat/internal/confirm"
)

// The verifier gets ten times the solver's limit, and a minute at least.
const (
	verifyFactor = 10
	minVerify    = time.Minute
)

// Run times every solver and peer on every instance of the shard. A wrong
// answer is recorded and ends the run with an error that names the solver and
// the instance, and wraps sudosat.ErrContradiction.
func Run(ctx context.Context, suite *Suite, config Config) (err error) {
	heats, err := config.plan(suite)
	if err != nil {
		return err
	}
	r := &runner{observer: config.Observer, repeats: config.Repeats, machine: thisMachine(), clockStep: clockStep(), resumed: map[job]bool{}}
	if r.build, err = thisBuild(config.Worker[0]); err != nil {
		return err
	}
	for _, h := range heats {
		r.total += len(h.mine) * len(h.entrants) * config.Repeats
	}
	if config.Out != "" {
		if err := r.resume(config.Out, heats); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, r.log.Close()) }()
	}
	for _, h := range heats {
		if err := r.runHeat(ctx, h); err != nil {
			return err
		}
	}
	return nil
}

// runHeat lets the entrants take turns on a block of instances at a time, with
// a different one first each time, so that a slow spell of the machine falls
// on all of them alike.
func (r *runner) runHeat(ctx context.Context, h *heat) error {
	var ready []*entrant
	for _, e := range h.entrants {
		defer e.close()
		if takesPart, err := r.prepare(ctx, h, e); err != nil {
			return err
		} else if takesPart {
			ready = append(ready, e)
		}
	}
	for repeat := 1; repeat <= r.repeats && len(ready) > 0; repeat++ {
		first := repeat
		for block := range slices.Chunk(h.mine, h.task.block) {
			problems := h.problems(block, repeat)
			for i := range ready {
				if err := r.runBlock(ctx, h, ready[(first-1+i)%len(ready)], block, problems, repeat); err != nil {
					return err
				}
			}
			first++
		}
	}
	return nil
}

// problems returns the instances as every entrant meets them in a repeat.
func (h *heat) problems(instances []instance, repeat int) []problem {
	problems := make([]problem, len(instances))
	for i, instance := range instances {
		problems[i] = instance.problem
		if h.settings.Shuffle {
			problems[i] = instance.problem.shuffled(newShuffle(h.settings.Seed, repeat, instance.Digest))
		}
	}
	return problems
}

// prepare makes an entrant ready, and reports whether it has anything to do.
func (r *runner) prepare(ctx context.Context, h *heat, e *entrant) (takesPart bool, err error) {
	pending := 0
	for _, instance := range h.mine {
		for repeat := 1; repeat <= r.repeats; repeat++ {
			if !r.resumed[job{e, instance.Instance, repeat}] {
				pending++
			}
		}
	}
	if pending == 0 {
		return false, nil
	}
	r.observer.Progress(r.done, r.total, h.name+", "+e.solver.Label())
	if p, isPeer := e.contestant.(*peer); isPeer {
		switch err := p.probe(ctx, h.set); {
		case errors.Is(err, errUnsupported):
			r.observer.Notice(fmt.Sprintf("%s skips %s: %v", p.Name, h.name, err))
			r.done += pending
			return false, nil
		case errors.Is(err, errNoReply):
			r.observer.Notice(fmt.Sprintf("%s keeps its start-up in its times: %v", p.Name, err))
		case err != nil:
			return false, err
		}
	}
	return true, r.warmUp(ctx, h, e)
}

// warmUp uses shuffles that no repeat does. Only a wrong answer is recorded.
func (r *runner) warmUp(ctx context.Context, h *heat, e *entrant) error {
	var instances []instance
	var problems []problem
	for lap := 0; len(problems) < h.task.block; lap-- {
		next := h.mine[:min(len(h.mine), h.task.block-len(problems))]
		instances, problems = append(instances, next...), append(problems, h.problems(next, lap)...)
	}
	outcomes, err := e.warmUp(ctx, problems)
	for i, o := range outcomes {
		if status, cause := h.judge(ctx, problems[i], o); status == result.Wrong {
			return r.fail(h, job{e, instances[i].Instance, 1}, cause, o.Cost)
		}
	}
	return err
}

func (r *runner) runBlock(ctx context.Context, h *heat, e *entrant, block []instance, all []problem, repeat int) error {
	var jobs []job
	var problems []problem
	for i, instance := range block {
		if j := (job{e, instance.Instance, repeat}); !r.resumed[j] {
			jobs, problems = append(jobs, j), append(problems, all[i])
		}
	}
	for len(jobs) > 0 {
		r.observer.Progress(r.done, r.total, h.name+", "+e.solver.Label())
		outcomes, err := e.run(ctx, problems)
		if err != nil {
			return err
		}
		for i, o := range outcomes {
			if err := r.settle(ctx, h, jobs[i], problems[i], o); err != nil {
				return err
			}
		}
		jobs, problems = jobs[len(outcomes):], problems[len(outcomes):]
	}
	return nil
}

// settle verifies an outcome and records it.
func (r *runner) settle(ctx context.Context, h *heat, j job, p problem, o outcome) error {
	status, cause := h.judge(ctx, p, o)
	switch {
	case status == result.Wrong:
		return r.fail(h, j, cause, o.Cost)
	case !status.Decided() && ctx.Err() != nil:
		// The interruption may be what ended it, so a resumed run tries again.
		return ctx.Err()
	case status == result.Timeout || o.Cost.Wall > h.settings.Limit:
		return r.record(h, j, result.Timeout, "", result.Cost{Wall: h.settings.Limit, PeakMemory: o.Cost.PeakMemory})
	case cause != nil:
		o.Message = cause.Error()
	}
	return r.record(h, j, status, o.Message, o.Cost)
}

func (r *runner) fail(h *heat, j job, cause error, cost result.Cost) error {
	return errors.Join(
		fmt.Errorf("%s gave a wrong answer on %s, %s: %w", j.entrant.solver.Label(), h.name, j.instance.Name, cause),
		r.record(h, j, result.Wrong, objection(cause), cost))
}

// objection words an error for a record, whose status says already that the answer is wrong.
func objection(err error) string {
	return strings.TrimPrefix(err.Error(), confirm.ErrContradiction.Error()+": ")
}

// judge returns the status of an outcome, and the verifier's objection if any.
func (h *heat) judge(ctx context.Context, p problem, o outcome) (result.Status, error) {
	if o.Failure == result.Wrong {
		return result.Wrong, confirm.Wrongf("%s", o.Message)
	}
	if o.Failure != "" {
		return o.Failure, nil
	}
	ctx, cancel := context.WithTimeout(ctx, max(minVerify, verifyFactor*h.settings.Limit))
	defer cancel()
	for _, a := range append(o.Others, o.Answer) {
		switch err := p.verify(ctx, a); {
		case errors.Is(err, confirm.ErrContradiction):
			return result.Wrong, err
		case err != nil:
			return result.Unverified, err
		}
	}
	if o.Answer.None {
		return result.Refuted, nil
	}
	return result.Solved, nil
}
