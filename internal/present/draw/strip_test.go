package draw

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/problem/strip"
)

func TestStripShowsRowsOffsetsAndPlaces(t *testing.T) {
	const title = `<script>"e" & π</script>`
	var answer strip.Answer
	for i := range answer {
		answer[i].Offset = strip.Offset(i+1) * 1_000_000
		for j := range answer[i].Row {
			answer[i].Row[j] = uint8((i+j)%9 + 1)
		}
	}
	var picture struct {
		Title  string   `xml:"title"`
		Labels []string `xml:"g>text"`
		Digits []string `xml:"g>g>text"`
		Marks  []struct {
			X int `xml:"cx,attr"`
		} `xml:"g>circle"`
	}
	if err := xml.Unmarshal(Strip(answer, title), &picture); err != nil {
		t.Fatal(err)
	}
	for _, label := range []string{title, "1,000,000", "9,000,000", "0", "8M"} {
		if !slices.Contains(picture.Labels, label) {
			t.Errorf("%q is not among the labels %q", label, picture.Labels)
		}
	}
	if picture.Title != title || len(picture.Digits) != 81 || len(picture.Marks) != 9 {
		t.Fatalf("picture: %+v", picture)
	}
	for i, window := range answer {
		if row := strings.Join(picture.Digits[9*i:][:9], ""); row != window.Row.String() {
			t.Errorf("row %d shows %s", i+1, row)
		}
		if want := stripTrackLeft + (i+1)*stripTrackLength/9; picture.Marks[i].X != want {
			t.Errorf("row %d is marked at %d, want %d", i+1, picture.Marks[i].X, want)
		}
	}
}
