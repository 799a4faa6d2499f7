package refute

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/sudosat/sudosat/internal/present/save"
	"github.com/sudosat/sudosat/sat"
)

// Pair is a formula and its refutation.
type Pair struct {
	// Name tells the pairs of one run apart, and goes into their file names.
	// It is empty for a run's only pair.
	Name     string
	Comments []string // for the top of the DIMACS file
	Formula  *sat.CNF
	Proof    []byte
}

// Write saves the pair for "--proof path" and returns the two file names. The
// proof goes to path and the formula beside it, as .cnf:
//
//	path       name     files
//	out.drat   ""       out.cnf, out.drat
//	out.drat   "link1"  out-link1.cnf, out-link1.drat
//	folder/    ""       folder/proof.cnf, folder/proof.drat
//	folder/    "link1"  folder/link1.cnf, folder/link1.drat
//
// A folder is a path that ends in a separator or that exists as one.
func (p Pair) Write(path string) (formulaPath, proofPath string, err error) {
	formulaPath, proofPath = p.Paths(path)
	var dimacs bytes.Buffer
	if err := p.Formula.WriteDIMACS(&dimacs, p.Comments...); err != nil {
		return "", "", err
	}
	if NamesFolder(path) {
		if err := os.MkdirAll(path, 0o777); err != nil {
			return "", "", err
		}
	}
	if err := save.File(formulaPath, dimacs.Bytes()); err != nil {
		return "", "", err
	}
	return formulaPath, proofPath, save.File(proofPath, p.Proof)
}

// Paths returns the two file names that Write would use.
func (p Pair) Paths(path string) (formulaPath, proofPath string) {
	if info, err := os.Stat(path); NamesFolder(path) || err == nil && info.IsDir() {
		stem := filepath.Join(path, cmp.Or(p.Name, "proof"))
		return stem + ".cnf", stem + ".drat"
	}
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	if p.Name != "" {
		stem += "-" + p.Name
	}
	if strings.EqualFold(extension, ".cnf") || extension == "" && p.Name != "" {
		extension = ".drat"
	}
	return stem + ".cnf", stem + extension
}

// NamesFolder reports whether path ends in a separator.
func NamesFolder(path string) bool {
	return path != "" && os.IsPathSeparator(path[len(path)-1])
}
