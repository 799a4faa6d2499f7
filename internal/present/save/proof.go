package save

import (
	"bufio"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Pair names the files of a refutation and of its formula.
type Pair struct{ Formula, Proof string }

// PairFor returns the files for "--proof path". A run's later pairs are told
// apart by the line of their puzzle, which is 0 for the first:
//
//	path       line  files
//	out.drat   0     out.cnf, out.drat
//	out.drat   7     out-line7.cnf, out-line7.drat
//	folder/    0     folder/proof.cnf, folder/proof.drat
//	folder/    7     folder/line7.cnf, folder/line7.drat
//	/dev/null  any   no formula, as nothing can lie beside a device or a descriptor
//
// A folder is a path that ends in a separator or that exists as one.
func PairFor(path string, line int) Pair {
	var name string
	if line > 0 {
		name = fmt.Sprint("line", line)
	}
	switch info, err := os.Stat(path); {
	case NamesFolder(path) || err == nil && info.IsDir():
		stem := filepath.Join(path, cmp.Or(name, "proof"))
		return Pair{stem + ".cnf", stem + ".drat"}
	case err == nil && (info.Mode()&fs.ModeDevice != 0 || isDescriptor(followLinks(path))):
		return Pair{Proof: path}
	}
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	if name != "" {
		stem += "-" + name
	}
	if strings.EqualFold(extension, ".cnf") || extension == "" && name != "" {
		extension = ".drat"
	}
	return Pair{stem + ".cnf", stem + extension}
}

// NamesFolder reports whether path ends in a separator.
func NamesFolder(path string) bool {
	return path != "" && os.IsPathSeparator(path[len(path)-1])
}

var lineInName = regexp.MustCompile(`line(\d+)\.[^.]*$`)

// CheckPairs refuses a path for which PairFor can name a file that exists and
// that the user did not name, unless the formula of that pair is one of ours.
func CheckPairs(path string) error {
	pairs := []Pair{PairFor(path, 0)}
	neighbours, _ := os.ReadDir(filepath.Dir(pairs[0].Proof)) // writing to a bad folder fails by itself
	for _, entry := range neighbours {
		if match := lineInName.FindStringSubmatch(entry.Name()); match != nil {
			line, _ := strconv.Atoi(match[1])
			pairs = append(pairs, PairFor(path, line))
		}
	}
	for _, pair := range pairs {
		for _, file := range []string{pair.Formula, pair.Proof} {
			if _, err := os.Lstat(file); err == nil && file != path && !isOurFormula(pair.Formula) {
				return fmt.Errorf("--proof %s would replace %s, which sudosat did not write: move that, or choose another name", path, file)
			}
		}
	}
	return nil
}

// ourFirstLine matches how the formulas of --proof and of encode begin.
var ourFirstLine = regexp.MustCompile(`^c (the puzzle at line \d+ of |sudosat claim: unsatisfiable |a \d+x\d+ sudoku in the \S+ encoding\n|a sudoku with no offset above \d+, )`)

func isOurFormula(path string) bool {
	if IsStream(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return ourFirstLine.MatchReader(bufio.NewReader(file))
}
