package spreadsheet

import "testing"

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"":              "",
		"ada.out":       "ada.out",
		"a=b+c-d@e":     "a=b+c-d@e",
		"row 1; row 2":  "row 1; row 2",
		"=1+1":          "'=1+1",
		"+1":            "'+1",
		"-1":            "'-1",
		"@SUM(A1)":      "'@SUM(A1)",
		"＝1":            "'＝1",
		"  =1":          "'  =1",
		`"=1"`:          `'"=1"`,
		"\t=1":          "\t'=1",
		"\r=1":          "\r'=1",
		"a;=1;+2\n@b":   "a;'=1;'+2\n'@b",
		"'=kept as is.": "'=kept as is.",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}
