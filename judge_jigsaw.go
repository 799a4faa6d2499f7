package sudosat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/grid"
	"github.com/sudosat/sudosat/verify/gridcheck"
)

// maxReasons is the number of reasons after which further wrong answers to a
// series of puzzles are only counted.
const maxReasons = 1000

// NewJigsawJudge returns a Judge of answers to one or more puzzles: for each in
// turn a filled grid or "no solution". The options choose the solver that, with
// the verifier, settles whether a "no solution" is true.
func NewJigsawJudge(options Options, puzzles ...grid.Puzzle) (*Judge, error) {
	return NewJigsawSeriesJudge(options, func(yield func(grid.Puzzle, error) bool) {
		for _, p := range puzzles {
			if !yield(p, nil) {
				return
			}
		}
	})
}

// NewJigsawSeriesJudge is like NewJigsawJudge for more puzzles than memory should
// hold. It ranges over them once now and once for each answer, and they must be
// the same each time. An error among them ends the call that meets it.
func NewJigsawSeriesJudge(options Options, puzzles iter.Seq2[grid.Puzzle, error]) (*Judge, error) {
	count := 0
	for p, err := range puzzles {
		if err != nil {
			return nil, err
		}
		count++
		if err := p.Validate(); err != nil {
			return nil, fmt.Errorf("puzzle %d: %w", count, err)
		}
	}
	if count == 0 {
		return nil, errors.New("there is no puzzle to judge answers to")
	}
	solver, err := options.gridSolver()
	if err != nil {
		return nil, err
	}
	j := &jigsawJudge{solver, puzzles, make([]solvability, count)}
	return &Judge{j.check}, nil
}

var errPuzzlesChanged = errors.New("the puzzles have changed since judging began")

type jigsawJudge struct {
	solver  *engine.GridSolver
	puzzles iter.Seq2[grid.Puzzle, error]
	known   []solvability // of each puzzle
}

type solvability uint8

const (
	unsettled solvability = iota
	solvable
	unsolvable
)

// marking is the state of one answer's judging.
type marking struct {
	reasons       []string
	malformed     bool
	judged, right int
}

func (j *jigsawJudge) check(ctx context.Context, text io.Reader) (Verdict, error) {
	var m marking
	count := len(j.known)
	answers := grid.NewAnswerReader(text, count)
	for p, err := range j.puzzles {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return Verdict{}, err
		}
		if m.judged == count {
			return Verdict{}, errPuzzlesChanged
		}
		answer, err := answers.Next(p.Size)
		if errors.Is(err, io.EOF) {
			m.judged = count // the last answer's flaws say why there are no more
			break
		}
		if err == nil {
			err = j.mark(ctx, &m, p, answer)
		}
		if err != nil {
			return Verdict{}, err
		}
	}
	if m.judged != count {
		return Verdict{}, errPuzzlesChanged
	}
	if count > 1 && m.right < count {
		m.reasons = slices.Insert(m.reasons, 0, fmt.Sprintf("%d of %d puzzles have a right answer", m.right, count))
	}
	return newVerdict(m.malformed, m.reasons), nil
}

// mark judges the answer to the next puzzle.
func (j *jigsawJudge) mark(ctx context.Context, m *marking, p grid.Puzzle, answer grid.Answer) error {
	i := m.judged
	m.judged++
	m.malformed = m.malformed || len(answer.Flaws) > 0
	onlyCounting := len(m.reasons) >= maxReasons
	if onlyCounting && (len(answer.Flaws) > 0 || isPlainlyWrong(p, answer.Grid)) {
		return nil
	}
	faults, err := j.faults(ctx, p, &j.known[i], answer)
	if len(answer.Flaws)+len(faults) == 0 {
		m.right++
	} else if !onlyCounting {
		m.reasons = append(m.reasons, j.locate(i, answer, faults)...)
	}
	return err
}

// isPlainlyWrong saves the time that the verifier takes to word each fault of a
// grid. It can only reject: the verifier has the last word on the rest.
func isPlainlyWrong(p grid.Puzzle, answer grid.Grid) bool {
	var seen [3][grid.MaxSize]uint64
	for cell, digit := range answer {
		row, column, region := &seen[0][cell/p.Size], &seen[1][cell%p.Size], &seen[2][p.Regions[cell]]
		bit, given := uint64(1)<<(digit-1), p.Givens[cell]
		if digit == grid.Blank || given != grid.Blank && given != digit || (*row|*column|*region)&bit != 0 {
			return true
		}
		*row, *column, *region = *row|bit, *column|bit, *region|bit
	}
	return false
}

// faults lists what the answer to p gets wrong, beyond its form.
func (j *jigsawJudge) faults(ctx context.Context, p grid.Puzzle, known *solvability, answer grid.Answer) ([]string, error) {
	var reasons []string
	switch {
	case answer.Grid != nil:
		for _, fault := range gridcheck.Faults(p, answer.Grid) {
			reasons = append(reasons, fault.Reason)
		}
		if reasons == nil {
			*known = solvable
		}
	case answer.NoSolution && len(answer.Flaws) == 0:
		if err := j.settle(ctx, p, known); err != nil {
			return nil, err
		}
		if *known == solvable {
			reasons = []string{`the answer says "no solution", but the puzzle has one`}
		}
	}
	return reasons, nil
}

func (j *jigsawJudge) settle(ctx context.Context, p grid.Puzzle, known *solvability) error {
	if *known != unsettled {
		return nil
	}
	result, err := solveJigsaw(ctx, j.solver, p)
	switch {
	case err != nil:
		return err
	case result.Solution != nil:
		*known = solvable
	default:
		*known = unsolvable
	}
	return nil
}

// locate joins an answer's flaws and faults, saying which puzzle of a series they concern.
func (j *jigsawJudge) locate(i int, answer grid.Answer, faults []string) []string {
	if len(j.known) == 1 {
		return append(answer.Flaws, faults...)
	}
	var reasons []string
	for _, flaw := range answer.Flaws {
		reasons = append(reasons, fmt.Sprintf("puzzle %d: %s", i+1, flaw))
	}
	for _, fault := range faults {
		reasons = append(reasons, fmt.Sprintf("puzzle %d: line %d: %s", i+1, answer.Line, fault))
	}
	return reasons
}
