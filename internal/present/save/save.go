// Package save writes the files that a user asks for. A regular file is replaced
// whole or not at all, and keeps its mode and the links that lead to it. A
// device or a pipe is written to as it is.
package save

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// File puts data under path.
func File(path string, data []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return cannotWrite(path, err)
	})
}

// Stream puts under path what write writes. If that fails or is nothing, a regular file stays as it was.
func Stream(path string, write func(io.Writer) error) error {
	if IsStream(path) {
		stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return cmp.Or(write(stream), cannotWrite(path, stream.Close()))
	}
	old, err := os.Stat(path)
	if err == nil && old.IsDir() {
		err = errors.New("it is a folder")
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cannotWrite(path, err)
	}
	target := followLinks(path)
	folder, _ := filepath.Split(target)
	draft, err := os.OpenFile(folder+".sudosat-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	err = write(draft)
	if size, _ := draft.Seek(0, io.SeekCurrent); err != nil || size == 0 {
		return err
	}
	if err = errors.Join(draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	return cannotWrite(path, err)
}

// IsStream reports whether path is a device, a pipe or an open descriptor.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || isDescriptor(followLinks(path)))
}

func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/")
}

// followLinks also follows one whose target is yet to be made. os.Stat has ruled out a circle.
func followLinks(path string) string {
	target, err := os.Readlink(path)
	if err != nil || isDescriptor(path) {
		return path
	}
	if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
		target = folder + target
	}
	return followLinks(target)
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err)) // not the draft's name
}
