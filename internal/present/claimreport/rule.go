package claimreport

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/sudosat/sudosat/internal/present/terminal"
	"github.com/sudosat/sudosat/problem/claim"
)

// RuleReport tells of a proof of the CoALS rule. It is also the JSON form.
type RuleReport struct {
	Version         int                  `json:"version"`
	Verdict         string               `json:"verdict"`
	Size            int                  `json:"size"`
	Shapes          int                  `json:"shapes"`
	Counterexamples []ruleCounterexample `json:"counterexamples"`
}

type ruleCounterexample struct {
	Flaw           string     `json:"flaw"`
	Cells          []ruleCell `json:"cells"`
	MissingOverlap string     `json:"missing_overlap_digits"`
	MissingOthers  string     `json:"missing_other_digits"`
}

type ruleCell struct {
	Role       string `json:"role"`
	Candidates string `json:"candidates"`
	Digit      int    `json:"digit"`
}

// NewRule explains a proof of the rule.
func NewRule(proof claim.RuleProof) RuleReport {
	report := RuleReport{Version: version, Verdict: claim.Valid.String(), Size: proof.Size, Shapes: len(proof.Shapes)}
	for _, example := range proof.Counterexamples {
		report.Counterexamples = append(report.Counterexamples, explainCounterexample(example))
	}
	return report
}

func explainCounterexample(example claim.RuleCounterexample) ruleCounterexample {
	shape := example.Shape
	report := ruleCounterexample{Flaw: shape.Flaw.String()}
	var all, overlap, held claim.Digits
	for i, candidates := range example.Candidates {
		role := "in A"
		switch {
		case i >= shape.OnlyA+shape.Overlap:
			role = "in B"
		case i >= shape.OnlyA && shape.Flaw == claim.NoSharedCell:
			role, overlap = "in A, taken for the overlap", overlap|candidates
		case i >= shape.OnlyA:
			role, overlap = "in A and B", overlap|candidates
		}
		all, held = all|candidates, held|example.Values[i].Set()
		report.Cells = append(report.Cells, ruleCell{role, candidates.String(), int(example.Values[i])})
	}
	report.MissingOverlap, report.MissingOthers = (overlap &^ held).String(), (all &^ overlap &^ held).String()
	return report
}

// WriteText writes the verdict, what was proved, and the counterexamples.
func (r RuleReport) WriteText(w io.Writer, palette terminal.Palette) {
	fmt.Fprintln(w, paint(palette, r.Verdict))
	fmt.Fprintln(w, "Two almost locked sets that share a cell hold all digits of the overlap, or all their other digits.")
	fmt.Fprintf(w, "Proved for any candidates in sets of up to %d cells: %d shapes, each with a checked refutation.\n", r.Size, r.Shapes)
	for _, example := range r.Counterexamples {
		fmt.Fprintf(w, "\nWith %s the rule fails. A counterexample:\n", example.Flaw)
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		for i, cell := range example.Cells {
			fmt.Fprintf(table, "  cell %d\t%s\tcandidates %s\tholds %d\n", i+1, cell.Role, cell.Candidates, cell.Digit)
		}
		table.Flush()
		fmt.Fprintf(w, "  missing: %s of the overlap's digits, and %s of the others\n", example.MissingOverlap, example.MissingOthers)
	}
}
