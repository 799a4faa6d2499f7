// Package text turns the bytes of a user's file into UTF-8.
package text

import (
	"bufio"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"strings"

	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader decodes UTF-8 or UTF-16 as the byte-order mark says, and drops the
// mark. Without a mark the bytes pass unchanged.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Unpack decompresses gzip, bzip2 and xz, and passes anything else through. The
// error for data that is at fault comes from damaged.
func Unpack(r io.Reader, damaged func(cause string) error) (io.Reader, error) {
	u := &unpacker{file: lastError{Reader: r}, damaged: damaged}
	in := bufio.NewReader(&u.file)
	start, err := in.Peek(4)
	switch magic := string(start); {
	case errors.Is(err, io.EOF):
		return in, nil
	case strings.HasPrefix(magic, "\x1f\x8b"):
		u.data, err = gzip.NewReader(in)
	case strings.HasPrefix(magic, "BZh"):
		u.data = bzip2.NewReader(in)
	case magic == "\xfd7zX":
		u.data, err = xz.NewReader(in)
	default:
		return in, err
	}
	return u, u.blame(err)
}

// unpacker tells damaged data from a file that cannot be read.
type unpacker struct {
	file    lastError
	data    io.Reader
	damaged func(string) error
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.data.Read(p)
	return n, u.blame(err)
}

func (u *unpacker) blame(err error) error {
	if err == nil || errors.Is(err, io.EOF) || errors.Is(err, u.file.err) {
		return err
	}
	return u.damaged("the compressed data is damaged or cut off: " + err.Error())
}

// lastError remembers the error of the last read.
type lastError struct {
	io.Reader
	err error
}

func (r *lastError) Read(p []byte) (n int, err error) {
	n, r.err = r.Reader.Read(p)
	return n, r.err
}
