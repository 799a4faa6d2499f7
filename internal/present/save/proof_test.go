package save_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/sudosat/sudosat/internal/present/save"
)

func TestPairFor(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("old", 0o777); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path string
		line int
		want string
	}{
		{"out.drat", 0, "{out.cnf out.drat}"},
		{"out.drat", 7, "{out-line7.cnf out-line7.drat}"},
		{"bare", 0, "{bare.cnf bare}"},
		{"bare", 2, "{bare-line2.cnf bare-line2.drat}"},
		{"both.cnf", 0, "{both.cnf both.drat}"},
		{"new/", 0, "{new/proof.cnf new/proof.drat}"},
		{"old", 7, "{old/line7.cnf old/line7.drat}"},
	} {
		if got := filepath.ToSlash(fmt.Sprint(save.PairFor(c.path, c.line))); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
