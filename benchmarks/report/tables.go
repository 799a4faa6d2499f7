package report

import (
	"fmt"
	"slices"

	"github.com/sudosat/sudosat/benchmarks/result"
)

// table is what the text, the Markdown and the web page have in common.
type table struct {
	Title, Caption string
	Header         []string
	Rows           [][]string
	// Names is the number of leading columns that hold names, not figures.
	Names int
}

// tables returns the report's tables, with the conclusions last, where a
// terminal leaves them in view.
func (r *Report) tables() []table {
	var tables []table
	for _, s := range r.sets {
		tables = append(tables, s.table())
	}
	return append(tables, r.conclusions()...)
}

func (r *Report) conclusions() []table {
	var tables []table
	if len(r.sets) > 1 && len(r.labels.values) > 1 {
		tables = append(tables, r.overview())
	}
	if r.changes != nil {
		tables = append(tables, r.comparison())
	}
	return tables
}

func (s setSummary) table() table {
	t := table{
		Title: s.title(), Names: 1,
		Header: []string{"solver", "solved", "median", "p99", "worst", "PAR-2", "ratio", "95% CI",
			"encode", "no SAT", "vars", "clauses", "nodes", "memory"},
	}
	rounds := 0
	for _, row := range s.ranking {
		t.Rows = append(t.Rows, row.cells())
		rounds = max(rounds, row.rounds)
	}
	for _, e := range s.entries {
		if e.statuses[result.Wrong] > 0 {
			t.Rows = append(t.Rows, append([]string{e.label, "WRONG"}, slices.Repeat([]string{missing}, len(t.Header)-2)...))
		}
	}
	t.Caption = fmt.Sprintf("%s, %s, %s", count(len(s.instances.values), "instance"), count(max(rounds, 1), "repeat"), list(s.conditions()))
	t.dropEmptyColumns()
	return t
}

func (s *summary) cells() []string {
	spread := s.spread()
	encode, preprocessed := missing, missing
	if s.encode > 0 {
		encode = formatTime(s.encode)
	}
	if s.preprocessed > 0 {
		preprocessed = fmt.Sprint(s.preprocessed)
	}
	return []string{
		s.label, fmt.Sprintf("%d/%d", s.solved, len(s.times)),
		formatTime(spread[0]), formatTime(spread[1]), formatTime(spread[2]), formatTime(s.par2),
		formatFactor(s.ratio.value), formatInterval(s.ratio), encode, preprocessed,
		formatAmount(s.variables), formatAmount(s.clauses), formatAmount(s.nodes), formatMemory(s.peakMemory),
	}
}

func (t *table) dropEmptyColumns() {
	for column := len(t.Header) - 1; column >= t.Names; column-- {
		if slices.ContainsFunc(t.Rows, func(row []string) bool { return row[column] != missing }) {
			continue
		}
		t.Header = slices.Delete(t.Header, column, column+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, column, column+1)
		}
	}
}

// overview shows at a glance who wins where.
func (r *Report) overview() table {
	t := table{
		Title: "Overview", Names: 2,
		Caption: "PAR-2 as a multiple of the best on each set; ! marks unsolved instances",
		Header:  append([]string{"set", "best"}, r.labels.values...),
	}
	if r.options.Baseline != "" {
		t.Caption = "PAR-2 as a multiple of " + r.options.Baseline + "'s, or of the best where it did not run; ! marks unsolved instances"
	}
	for _, s := range r.sets {
		cells := append([]string{s.title()}, slices.Repeat([]string{missing}, len(t.Header)-1)...)
		for place, row := range s.ranking {
			if place == 0 && row.solved > 0 {
				cells[1] = row.label
			}
			cell := formatFactor(row.ratio.value)
			if row.solved < len(row.times) {
				cell = "! " + cell
			}
			cells[t.Names+r.labels.number[row.label]] = cell
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

func (r *Report) comparison() table {
	t := table{
		Title: "Against the earlier run", Names: 3,
		Caption: fmt.Sprintf("on the instances of both; slower means that the whole interval is above %.4g", 1+r.options.Tolerance),
		Header:  []string{"set", "solver", "verdict", "solved before", "solved now", "PAR-2 before", "PAR-2 now", "ratio", "95% CI"},
	}
	for _, c := range r.changes {
		t.Rows = append(t.Rows, []string{
			c.set, c.solver, string(c.verdict),
			fmt.Sprintf("%d/%d", c.solvedBefore, c.shared), fmt.Sprintf("%d/%d", c.solvedAfter, c.shared),
			formatTime(c.par2Before), formatTime(c.par2After), formatFactor(c.ratio.value), formatInterval(c.ratio),
		})
	}
	return t
}

// notes say where the figures come from and how to read them.
func (r *Report) notes() []string {
	var seeds distinct[uint64]
	var peers distinct[string]
	batched := false
	for _, s := range r.sets {
		for _, settings := range s.settings.values {
			seeds.add(settings.Seed)
		}
		for _, row := range s.ranking {
			batched = batched || row.batched
			if command := row.commands.values[0]; command != "" {
				peers.add(row.label + " = " + command)
			}
		}
	}
	notes := []string{
		"Machine: " + list(r.results.machines.values),
		"Build: " + list(r.results.builds.values) + "; seed " + list(seeds.values),
		"Times are " + string(r.clock) + " time per instance. PAR-2 is their mean, an unsolved run counting as twice the limit; ratios are of PAR-2.",
		`"no SAT" counts the instances that preprocessing finished. Memory is the peak of the solver's process.`,
	}
	if peers.values != nil {
		notes = append(notes, "Peers: "+list(peers.values))
	}
	if batched {
		notes = append(notes, "A peer that is quick is timed in batches, less its start-up. That gives a true mean, but no median, p99 or worst.")
	}
	return notes
}
