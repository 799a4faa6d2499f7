// Package claimreport puts the review of claims into words, as text and as JSON.
package claimreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudosat/sudosat/problem/claim"
)

const version = 1

// Unsolvable is the warning about pencil marks without a solution.
const Unsolvable = "the pencil marks have no solution, so a valid step on them proves nothing about the puzzle"

// Report tells of all grids of a post. It is also the JSON form.
type Report struct {
	Version int          `json:"version"`
	Verdict string       `json:"verdict"`
	Grids   []gridReport `json:"grids"`
}

type gridReport struct {
	Line     int           `json:"line"`
	Verdict  string        `json:"verdict"`
	Warnings []string      `json:"warnings"`
	Claims   []claimReport `json:"claims"`
}

type claimReport struct {
	Line        int          `json:"line"`
	Text        string       `json:"text"`
	Verdict     string       `json:"verdict"`
	Unsupported string       `json:"unsupported,omitempty"`
	Links       []linkReport `json:"links"`
	// Eliminations holds what a valid claim concludes, and AlsoProved the rest.
	Eliminations []elimination `json:"eliminations"`
	AlsoProved   []elimination `json:"also_proved"`
	Failure      *failure      `json:"failure,omitempty"`
	Repairs      []repair      `json:"repairs"`
	Warnings     []string      `json:"warnings"`
}

type linkReport struct {
	Number      int      `json:"number"`
	Type        string   `json:"type"` // strong or weak
	From        string   `json:"from"`
	To          string   `json:"to"`
	Status      string   `json:"status"`
	Kind        string   `json:"kind,omitempty"`
	Explanation string   `json:"explanation,omitempty"`
	Sets        []string `json:"sets,omitempty"`
	Overlap     string   `json:"overlap,omitempty"`
	sign        string
}

// The status of a link.
const (
	holds     = "holds"
	fails     = "fails"
	unchecked = "unchecked"
)

type elimination struct {
	Text        string   `json:"text"`
	Cell        string   `json:"cell"`
	Digit       int      `json:"digit"`
	Rule        string   `json:"rule"`
	Killers     []string `json:"killers,omitempty"`
	Explanation string   `json:"explanation"`
}

type failure struct {
	Link           int            `json:"link,omitempty"`
	Target         string         `json:"target,omitempty"`
	Counterexample map[string]int `json:"counterexample"`
	Explanation    string         `json:"explanation"`
	// Refuted lists the targets that a solution of the pencil marks contradicts.
	Refuted []string `json:"false_targets,omitempty"`
	cells   claim.Assignment
}

type repair struct {
	Change string `json:"change"`
	Claim  string `json:"claim"`
}

// Verdict returns the verdict that stands for all the reviews.
func Verdict(reviews []claim.Review) claim.Verdict {
	verdict := claim.Valid
	for _, review := range reviews {
		verdict = max(verdict, review.Verdict())
	}
	return verdict
}

// New explains the reviews.
func New(reviews []claim.Review) Report {
	report := Report{Version: version, Verdict: Verdict(reviews).String()}
	for _, review := range reviews {
		grid := gridReport{review.Position.Line, review.Verdict().String(), []string{}, []claimReport{}}
		if review.Unsolvable {
			grid.Warnings = append(grid.Warnings, Unsolvable)
		}
		for _, result := range review.Results {
			grid.Claims = append(grid.Claims, explainClaim(&review, result))
		}
		report.Grids = append(report.Grids, grid)
	}
	return report
}

func explainClaim(review *claim.Review, result claim.Result) claimReport {
	c, board := result.Claim, &review.Position.Board
	report := claimReport{
		Line: c.Line, Text: c.Text, Verdict: result.Verdict.String(), Unsupported: c.Unsupported,
		Links: explainLinks(board, result), Eliminations: []elimination{}, AlsoProved: []elimination{},
		Repairs: []repair{}, Warnings: append([]string{}, c.Warnings...),
	}
	for _, e := range result.Eliminations {
		if Concludes(result, e.Candidate) {
			report.Eliminations = append(report.Eliminations, explainElimination(board, result.Chain, e))
		} else {
			report.AlsoProved = append(report.AlsoProved, explainElimination(board, result.Chain, e))
		}
	}
	if c.Mentioned != "" && result.Verdict == claim.Unsupported {
		report.Warnings = append(report.Warnings, "the steps alone do not prove the claim; remove the mention of that argument to see why")
	}
	if result.Failure != nil {
		report.Failure = explainFailure(review, result)
	}
	for _, r := range result.Repairs {
		report.Repairs = append(report.Repairs, repair{r.Change, r.Claim.String()})
	}
	return report
}

// Concludes reports whether a proved candidate is part of a valid claim's conclusion.
func Concludes(result claim.Result, proved claim.Candidate) bool {
	targets := result.Claim.Targets
	return result.Verdict == claim.Valid && (len(targets) == 0 || slices.Contains(targets, proved))
}

func explainLinks(board *claim.Board, result claim.Result) []linkReport {
	links, status := []linkReport{}, holds
	for i, link := range result.Chain.Links() {
		a, b := result.Chain.Nodes[link.From], result.Chain.Nodes[link.To]
		report := linkReport{Number: i + 1, Type: "weak", From: a.String(), To: b.String(), Status: status, sign: link.Sign()}
		if link.Strong {
			report.Type = "strong"
		}
		switch {
		case result.Failure != nil && result.Failure.Link == i+1:
			report.Status, status = fails, unchecked
			report.Explanation = whyLinkFails(board, result)
		case status == holds:
			report.describe(Recognize(board, result.Chain, link))
		}
		links = append(links, report)
	}
	return links
}

func (l *linkReport) describe(p Pattern) {
	l.Kind, l.Explanation = p.Kind, p.Words
	for _, set := range p.Sets {
		l.Sets = append(l.Sets, set.String())
	}
	if len(p.Sets) == 2 {
		l.Overlap = p.Sets[0].Intersect(p.Sets[1]).String()
	}
}

func explainElimination(board *claim.Board, chain claim.Chain, e claim.Elimination) elimination {
	report := elimination{Text: e.Candidate.String(), Cell: e.Candidate.Cell.String(), Digit: int(e.Candidate.Digit), Rule: e.Rule.String()}
	switch core := chain.Core(); {
	case e.Rule == claim.ByTags:
		report.Explanation = fmt.Sprintf("the tagged cells %v leave no room", board.Tagged)
	case e.Rule == claim.ByLoop:
		report.Explanation = "the chain closes into a loop, and neither of its two states leaves room"
	case len(e.Dead) > 0:
		var reasons []string
		for _, dead := range e.Dead {
			report.Killers = append(report.Killers, dead.Killer.String())
			reasons = append(reasons, fmt.Sprintf("%v would leave %v {%v} without a digit", dead.Side, dead.Killer, board.Candidates[dead.Killer]))
		}
		report.Explanation = strings.Join(reasons, ", and ") + ", so the other side is true and leaves no room"
	case core[0] == core[len(core)-1]:
		report.Explanation = fmt.Sprintf("both ends are %v, so it is true and leaves no room", core[0])
	default:
		report.Explanation = fmt.Sprintf("%v or %v is true, and neither leaves room", core[0], core[len(core)-1])
	}
	return report
}

func explainFailure(review *claim.Review, result claim.Result) *failure {
	f := result.Failure
	report := &failure{Link: f.Link, Counterexample: map[string]int{}, cells: f.Counterexample}
	for cell, d := range f.Counterexample {
		if d != 0 {
			report.Counterexample[claim.Cell(cell).String()] = int(d)
		}
	}
	switch {
	case f.Link > 0 && result.Chain.Links()[f.Link-1].Strong:
		report.Explanation = "both nodes can be false"
	case f.Link > 0:
		report.Explanation = "both nodes can be true"
	case len(result.Chain.Nodes) == 0:
		report.Target = f.Target.String()
		report.Explanation = fmt.Sprintf("the tagged cells leave room for %v=%d", f.Target.Cell, f.Target.Digit)
	default:
		report.Target = f.Target.String()
		report.Explanation = whyTargetStands(result.Chain, f)
	}
	for _, target := range result.Claim.Targets {
		if review.Solution != nil && review.Solution[target.Cell] == target.Digit {
			report.Refuted = append(report.Refuted, target.String())
		}
	}
	return report
}
