package claimreport

import (
	"fmt"
	"io"
	"strings"

	"github.com/sudosat/sudosat/internal/present/terminal"
	"github.com/sudosat/sudosat/problem/claim"
)

// WriteText writes the verdict alone on the first line, and then each claim.
// Grids and claims get verdicts of their own if there are several.
func (r Report) WriteText(w io.Writer, palette terminal.Palette) {
	fmt.Fprintln(w, paint(palette, r.Verdict))
	several := len(r.Grids) > 1 || len(r.Grids) == 1 && len(r.Grids[0].Claims) > 1
	for i, grid := range r.Grids {
		if len(r.Grids) > 1 {
			fmt.Fprintf(w, "\ngrid %d, at line %d: %s\n", i+1, grid.Line, paint(palette, grid.Verdict))
		}
		for _, warning := range grid.Warnings {
			fmt.Fprintf(w, "warning: %s\n", warning)
		}
		for _, c := range grid.Claims {
			if several {
				fmt.Fprintf(w, "\n%s, ", paint(palette, c.Verdict))
			}
			c.writeText(w, palette)
		}
	}
}

func paint(palette terminal.Palette, word string) string {
	switch word {
	case claim.Valid.String(), holds:
		return palette.Good(word)
	case claim.Invalid.String(), fails:
		return palette.Bad(word)
	}
	return palette.Doubtful(word)
}

func (c claimReport) writeText(w io.Writer, palette terminal.Palette) {
	lead := fmt.Sprintf("line %d: ", c.Line)
	for line := range strings.SplitSeq(c.Text, "\n") {
		fmt.Fprintln(w, lead+terminal.Sanitize(line))
		lead = "    "
	}
	if c.Unsupported != "" {
		fmt.Fprintf(w, "  no opinion: this is %s\n", c.Unsupported)
	}
	for _, link := range c.Links {
		fmt.Fprintf(w, "  link %d %s: %s %s %s%s\n", link.Number, paint(palette, link.Status), link.From, link.sign, link.To, link.words())
	}
	writeEliminations(w, "proves", c.Eliminations)
	if c.Verdict == claim.Valid.String() && len(c.Eliminations) == 0 {
		fmt.Fprintln(w, "  the links hold, but eliminate nothing")
	}
	if c.Failure != nil {
		c.Failure.writeText(w, palette)
		writeEliminations(w, "does prove", c.AlsoProved)
	} else {
		writeEliminations(w, "also proves", c.AlsoProved)
	}
	for _, r := range c.Repairs {
		fmt.Fprintf(w, "  repair: %s\n    %s\n", r.Change, r.Claim)
	}
	for _, warning := range c.Warnings {
		fmt.Fprintf(w, "  warning: %s\n", terminal.Sanitize(warning))
	}
}

func (l linkReport) words() string {
	switch {
	case l.Kind != "":
		return "; " + l.Kind + ": " + l.Explanation
	case l.Explanation != "":
		return "; " + l.Explanation
	}
	return ""
}

// writeEliminations writes a line for each reason.
func writeEliminations(w io.Writer, verb string, all []elimination) {
	var reasons []string
	texts := map[string][]string{}
	for _, e := range all {
		if texts[e.Explanation] == nil {
			reasons = append(reasons, e.Explanation)
		}
		texts[e.Explanation] = append(texts[e.Explanation], e.Text)
	}
	for _, reason := range reasons {
		fmt.Fprintf(w, "  %s %s: %s\n", verb, strings.Join(texts[reason], ", "), reason)
	}
}

func (f failure) writeText(w io.Writer, palette terminal.Palette) {
	step := f.Target
	if f.Link > 0 {
		step = fmt.Sprintf("link %d", f.Link)
	}
	fmt.Fprintf(w, "  %s at %s: %s\n", paint(palette, fails), step, f.Explanation)
	fmt.Fprintf(w, "  counterexample: %v\n", f.cells)
	for _, target := range f.Refuted {
		fmt.Fprintf(w, "  %s is false: a solution of the grid has %s\n", target, strings.Replace(target, "<>", "=", 1))
	}
}
