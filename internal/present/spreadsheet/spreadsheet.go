// Package spreadsheet keeps text from turning into a formula when a CSV file
// is opened in a spreadsheet.
package spreadsheet

import "regexp"

// formula matches a formula's first character wherever a cell may begin. That
// includes the places after a semicolon, a tab and a line break, since
// spreadsheets split there in some locales, quoted or not.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([ "]*[-+=@－＋＝＠])`)

// Text returns s with an apostrophe before anything that could start a formula.
// Use it for names and messages, and not for numbers, which may be negative.
func Text(s string) string {
	return formula.ReplaceAllString(s, "$1'$2")
}
