package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

func isStdin(path string) bool { return path == "" || path == "-" }

func inputName(path string) string {
	if isStdin(path) {
		return "standard input"
	}
	return path
}

// open opens a file or standard input. Reading fails once ctx has ended, even
// while it waits on a pipe or a terminal.
func (a *app) open(ctx context.Context, path string) (_ io.ReadCloser, err error) {
	source := io.NopCloser(a.stdin)
	if !isStdin(path) {
		if source, err = os.Open(path); err != nil {
			return nil, err
		}
	}
	reader, writer := io.Pipe()
	go func() {
		defer source.Close()
		defer context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })()
		// Hiding source's WriteTo makes the copy use this large buffer.
		_, err := io.CopyBuffer(writer, struct{ io.Reader }{source}, make([]byte, 256<<10))
		writer.CloseWithError(err)
	}()
	return reader, nil
}

// withFile opens path for use, and names the file in an error.
func (a *app) withFile(ctx context.Context, path string, use func(io.Reader) error) error {
	in, err := a.open(ctx, path)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := use(in); err != nil {
		return fmt.Errorf("%s: %w", inputName(path), err)
	}
	return nil
}

// readFile parses the file at path with read.
func readFile[T any](ctx context.Context, a *app, path string, read func(io.Reader) (T, error)) (value T, err error) {
	err = a.withFile(ctx, path, func(r io.Reader) error {
		value, err = read(r)
		return err
	})
	return value, err
}

// jsonVersion is the "version" of the objects that --json writes.
const jsonVersion = 1

// printJSON writes value to standard output as one line.
func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// flushAfter prints a few results at a time, and shows them without waiting for more.
func flushAfter[T any](a *app, printOne func(*T) error) func([]T) error {
	return func(results []T) error {
		for i := range results {
			if err := printOne(&results[i]); err != nil {
				return err
			}
		}
		return a.stdout.Flush()
	}
}
