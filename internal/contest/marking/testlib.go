package marking

import (
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"strings"
	"unicode"
)

// testlibVerdicts has testlib's exit code, the start of its message, and its name
// in XML. Like testlib, it blames the contestant for an output that is not there.
var testlibVerdicts = map[outcome]struct {
	exit        int
	prefix, xml string
}{
	accepted:   {0, "ok", "accepted"},
	wrong:      {1, "wrong answer", "wrong-answer"},
	malformed:  {2, "wrong output format", "presentation-error"},
	unreadable: {2, "wrong output format", "presentation-error"},
	undecided:  {ExitFailure, "FAIL", "fail"},
}

func testlib(args []string, stderr io.Writer) (call, error) {
	asXML := len(args) == 5 && strings.EqualFold(args[4], "-appes")
	if len(args) != 3 && len(args) != 4 && !asXML {
		return call{}, errors.New("a testlib checker takes INPUT OUTPUT ANSWER [RESULT [-appes]]")
	}
	deliver := func(o outcome, reasons []string) (int, error) {
		verdict, message := testlibVerdicts[o], strings.Join(reasons, "; ")
		if len(args) == 3 {
			fmt.Fprintln(stderr, verdict.prefix, message)
			return verdict.exit, nil
		}
		if asXML {
			message = fmt.Sprintf(`<?xml version="1.0" encoding="windows-1251"?><result outcome = "%s">%s</result>`+"\n",
				verdict.xml, asciiXML(message))
		}
		return verdict.exit, os.WriteFile(args[3], []byte(message), 0o666)
	}
	return call{input: args[0], output: args[1], juryAnswer: args[2], deliver: deliver}, nil
}

// asciiXML escapes text so that it reads the same in the encoding that testlib declares.
func asciiXML(text string) string {
	var escaped strings.Builder
	for _, char := range html.EscapeString(text) {
		if char > unicode.MaxASCII {
			fmt.Fprintf(&escaped, "&#%d;", char)
		} else {
			escaped.WriteRune(char)
		}
	}
	return escaped.String()
}
