//go:build unix

package save_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sudosat/sudosat/internal/present/save"
)

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestANewFileFollowsTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	must(t, os.WriteFile("old", nil, 0o600), os.Chmod("old", 0o666))
	for path, want := range map[string]fs.FileMode{"new": 0o640, "old": 0o666} {
		must(t, save.File(path, []byte("text")))
		if info, err := os.Stat(path); err != nil || info.Mode() != want || contents(t, path) != "text" {
			t.Errorf("%s: %v, %v; want the mode %v", path, info, err, want)
		}
	}
}

func TestLinksAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("in", 0o777), os.Symlink("in/second", "first"), os.Symlink("../target", "in/second"), os.Symlink("circle", "circle"))
	for _, text := range []string{"made", "replaced"} {
		must(t, save.File("first", []byte(text)))
		if _, err := os.Readlink("first"); err != nil || contents(t, "target") != text {
			t.Errorf("%s: the link gives %v", text, err)
		}
	}
	for _, path := range []string{"circle", "in", "absent/file"} {
		if err := save.File(path, nil); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), ".sudosat") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestDevicesPipesAndDescriptorsAreWrittenInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, save.File(os.DevNull, []byte("text")), unix.Mkfifo("pipe", 0o600))
	saved := make(chan error)
	go func() { saved <- save.File("pipe", []byte("text")) }()
	if got := contents(t, "pipe"); <-saved != nil || got != "text" {
		t.Errorf("the pipe gave %q", got)
	}
	open, err := os.Create("redirected")
	must(t, err)
	defer open.Close()
	fmt.Fprint(open, "before, ")
	descriptor := fmt.Sprint("/dev/fd/", open.Fd())
	must(t, save.File(descriptor, []byte("text")))
	if got := contents(t, "redirected"); got != "before, text" {
		t.Errorf("the descriptor's file holds %q", got)
	}
	for path, formula := range map[string]string{os.DevNull: "", descriptor: "", "pipe": "pipe.cnf"} {
		if got := save.PairFor(path, 0); got != (save.Pair{Formula: formula, Proof: path}) {
			t.Errorf("the pair for %s is %v", path, got)
		}
	}
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	broken := errors.New("broken")
	must(t, save.File("file", []byte("old")), save.File("file", nil), save.File("empty", nil))
	err := save.Stream("file", func(w io.Writer) error {
		fmt.Fprint(w, "half")
		return broken
	})
	if files, _ := os.ReadDir("."); !errors.Is(err, broken) || contents(t, "file") != "old" || len(files) != 1 {
		t.Errorf("got %v and the files %v", err, files)
	}
}
