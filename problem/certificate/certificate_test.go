package certificate_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/problem/certificate"
)

const head = "sudosat certificate 1\nbound 80\n"

var sample = head + strings.Repeat("answer 123456789 81\n", 9) + `band 123456789 456789123 789123456
cube 123/456/789 456/789/123 789/123/456
group 3 column 9 digit 1
row 123456789
row 123456789 at 10
1 -2 0
0
proof
-3 4 0
d 1 -2 0
0
cube 147/258/369 258/369/147 369/147/258
proof
`

// rewrite reads a certificate, and returns the text that a Writer makes of it.
func rewrite(file string) (string, error) {
	r, err := certificate.NewReader(strings.NewReader(file))
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	w, err := certificate.NewWriter(&packed, r.Claim)
	for err == nil {
		var cube *certificate.Cube
		if cube, err = r.Next(); err == nil {
			err = w.Write(cube)
		}
	}
	if !errors.Is(err, io.EOF) {
		return "", err
	}
	if err := w.Close(); err != nil {
		return "", err
	}
	unpacked, err := gzip.NewReader(&packed)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(unpacked)
	return string(text), err
}

func TestWritingWhatWasReadGivesTheSameText(t *testing.T) {
	for _, form := range []string{sample, strings.ReplaceAll(sample, "\n", "\r\n\r\n"), strings.TrimSpace(sample)} {
		if text, err := rewrite(form); text != sample {
			t.Errorf("got %v and\n%s", err, text)
		}
	}
}

func TestSyntaxErrorsNameLineAndCause(t *testing.T) {
	const cube = head + "cube a b c\n"
	for text, want := range map[string]string{
		"":                                      `line 1: the text ends before a line that starts with "sudosat certificate"`,
		"sudosat certificate 0\n":               "line 1: there is no version 0",
		"sudosat certificate 1\n\nbound -1\n":   `line 3: "-1" is not a whole number`,
		head + "answer 123456789 1\n":           `line 3: the text ends before a line that starts with "answer"`,
		head + "band 123456789 123456789\n":     `line 3: want 3 words after "band", not 2`,
		head + "band 123456789 123406789 1\n":   `line 3: "123406789" is not nine digits from 1 to 9`,
		head + "1 2 0\n":                        `line 3: want a line that starts with "cube", not "1 2 0"`,
		cube + "group 1 column 3 digit 1\n":     "line 4: 3 is not from 4 to 9",
		cube + "group 257 column 4 digit 1\n":   "line 4: 257 is not from 1 to 3",
		cube + "row 123456789 near 5\n":         `line 4: "row 123456789 near 5" is not the meaning of a variable`,
		cube + "1 0\n1 2\n":                     "line 5: a clause must end at its line's only 0",
		cube + "1 0 2 0\n":                      "line 4: a clause must end at its line's only 0",
		cube + "-2147483648 0\n":                `line 4: "-2147483648" is not a literal`,
		cube + "1 0\n":                          `line 4: the text ends before a line that starts with "proof"`,
		"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00.": "line 1: the compressed data is damaged or cut off: unexpected EOF",
	} {
		_, err := rewrite(text)
		if _, ok := errors.AsType[*certificate.SyntaxError](err); !ok || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// blanks is an endless run of empty lines.
type blanks struct{}

func (blanks) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(" ", min(len(p), 1<<16)-1)+"\n"), nil
}

func TestEndlessTextIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 128 MiB")
	}
	_, err := certificate.NewReader(io.MultiReader(strings.NewReader(head), blanks{}))
	if err == nil || !strings.Contains(err.Error(), "limit of 128 MiB") {
		t.Errorf("got %v", err)
	}
	_, err = certificate.NewReader(strings.NewReader(head + strings.Repeat("x", 17<<20)))
	if err == nil || err.Error() != "line 3: the line is longer than the limit of 16 MiB" {
		t.Errorf("got %v", err)
	}
}

// FuzzReader holds that whatever can be read is written in a form that reads the same.
func FuzzReader(f *testing.F) {
	f.Add(sample)
	f.Add(head)
	f.Fuzz(func(t *testing.T, file string) {
		text, err := rewrite(file)
		if err != nil {
			return
		}
		if again, err := rewrite(text); again != text {
			t.Errorf("%q became %q, and then %q, %v", file, text, again, err)
		}
	})
}
