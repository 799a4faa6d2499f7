package terminal

import (
	"bytes"
	"testing"
)

func TestSanitize(t *testing.T) {
	for text, want := range map[string]string{
		`π "r1c1" a\b`: `π "r1c1" a\b`,
		"\x1b[2Jgone":  `\x1b[2Jgone`,
		"a\r\nb":       `a\r\nb`,
		"\u009b\u202e": `\u009b\u202e`,
		"\x9b\xff":     `\x9b\xff`,
	} {
		if got := Sanitize(text); got != want {
			t.Errorf("Sanitize(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestOnlyTerminalsGetColourAndBars(t *testing.T) {
	var out bytes.Buffer
	if got := PaletteFor(&out).Bad("no"); got != "no" {
		t.Errorf("a buffer got colour: %q", got)
	}
	if got := Palette(true).Good("yes"); got != "\x1b[32myes\x1b[0m" {
		t.Errorf("green is %q", got)
	}
	if err := NewProgress(&out, "work", 2).Add(2); err != nil || out.Len() > 0 {
		t.Errorf("a buffer got a bar: %q, %v", out.String(), err)
	}
}
