// Package general is the tuned search for puzzles of any size and layout. It
// infers singles and locked candidates, guesses where contradictions have been
// frequent, and restarts now and then to profit from that. It learns no clauses.
package general

import (
	"math"
	"math/bits"

	"github.com/sudosat/sudosat/problem/grid"
)

// The first run may meet firstRun contradictions before it restarts, and each
// later one an eighth more: so some run is long enough to finish.
const (
	firstRun  = 100
	runGrowth = 8
)

// Search keeps its memory between puzzles. The zero value is ready for use.
type Search struct {
	board
	path []guess
	// unused is the set of digits that are neither given nor guessed. They
	// are interchangeable: where one of them fails, they all do.
	unused uint64
	// undecided holds every rule with several candidates. Decided ones move
	// past its end, so that it is restored by its length alone.
	undecided []rule
	// weight is, by rule, one more than the contradictions met there.
	weight []uint64
	// preferred is, by rule, the member that met it on the fullest board of a
	// run. Guesses follow it, so that a restart does not lose that progress.
	preferred []uint64
}

// guess is a step of the search, with the state to go back to.
type guess struct {
	candidate
	trail, undecided int
	unused           uint64
}

// Solve returns a solution of p, which must be valid, or nil if there is none.
// It calls spend before each guess, and stops at its first error.
func (s *Search) Solve(p grid.Puzzle, spend func() error) (grid.Grid, error) {
	if !s.load(p) || !s.propagate() {
		return nil, nil
	}
	s.prepare(p)
	for limit := firstRun; ; limit += limit / runGrowth {
		if solution, decided, err := s.run(limit, spend); decided || err != nil {
			return solution, err
		}
	}
}

func (s *Search) prepare(p grid.Puzzle) {
	rules := len(s.open)
	s.path = resized(s.path, len(p.Givens))[:0]
	s.undecided = resized(s.undecided, rules)[:0]
	s.weight, s.preferred = resized(s.weight, rules), resized(s.preferred, rules)
	for r, set := range s.open {
		if several(set) {
			s.undecided = append(s.undecided, rule(r))
			s.weight[r], s.preferred[r] = 1, 0
		}
	}
	s.unused = allOf(p.Size)
	for _, digit := range p.Givens {
		if digit != grid.Blank {
			s.unused &^= bit(uint8(digit - 1))
		}
	}
}

// run searches from the root until the puzzle is decided, or else returns
// there after about limit contradictions.
func (s *Search) run(limit int, spend func() error) (solution grid.Grid, decided bool, err error) {
	fewestUndecided := math.MaxInt
	for contradictions := 0; contradictions < limit; {
		r := s.chooseRule()
		if len(s.undecided) == 0 {
			return s.solution(), true, nil
		}
		if err := spend(); err != nil {
			return nil, false, err
		}
		if len(s.undecided) < fewestUndecided {
			fewestUndecided = len(s.undecided)
			s.preferThisBoard()
		}
		s.try(s.chooseCandidate(r))
		for ; !s.propagate(); contradictions++ {
			if len(s.path) == 0 {
				return nil, true, nil
			}
			s.weight[s.broken]++
			s.refuteLastGuess()
		}
	}
	if len(s.path) > 0 {
		s.retreat(0)
	}
	return nil, false, nil
}

// chooseRule picks the rule with the most weight for its number of candidates,
// and drops the decided ones on its way.
func (s *Search) chooseRule() (best rule) {
	rules, open, weight := s.undecided, s.open, s.weight
	var bestWeight, bestCount uint64 = 0, 1
	for i := 0; i < len(rules); {
		r := rules[i]
		count := uint64(bits.OnesCount64(open[r]))
		if count == 1 {
			last := len(rules) - 1
			rules[i], rules[last] = rules[last], r
			rules = rules[:last]
			continue
		}
		if weight[r]*bestCount > bestWeight*count {
			best, bestWeight, bestCount = r, weight[r], count
		}
		i++
	}
	s.undecided = rules
	return best
}

func (s *Search) chooseCandidate(r rule) candidate {
	if s.open[r]&s.preferred[r] != 0 {
		return s.candidate(r, lowest(s.preferred[r]))
	}
	return s.candidate(r, lowest(s.open[r]))
}

// preferThisBoard notes the rules that the guesses on the path have decided.
func (s *Search) preferThisBoard() {
	if len(s.path) == 0 {
		return
	}
	for _, r := range s.undecided[len(s.undecided):s.path[0].undecided] {
		s.preferred[r] = s.open[r]
	}
}

func (s *Search) try(c candidate) {
	s.path = append(s.path, guess{c, len(s.trail), len(s.undecided), s.unused})
	s.unused &^= bit(c.digit)
	s.place(c)
}

// refuteLastGuess takes back the last guess and rules it out.
func (s *Search) refuteLastGuess() {
	wrong := s.retreat(len(s.path) - 1)
	digits := bit(wrong.digit)
	if s.unused&digits != 0 {
		digits = s.unused & s.open[s.sites[wrong.cell].own]
	}
	for ; digits != 0; digits &= digits - 1 {
		s.remove(candidate{wrong.cell, lowest(digits)})
	}
}

// retreat takes back the guess at a depth and all after it, and returns it.
func (s *Search) retreat(depth int) candidate {
	g := s.path[depth]
	s.path, s.undecided, s.unused = s.path[:depth], s.undecided[:g.undecided], g.unused
	s.undo(g.trail)
	return g.candidate
}
