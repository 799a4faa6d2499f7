package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// input is a file to read, or standard input. Reading fails once the command's
// context has ended, even while it waits on a pipe or a terminal.
type input struct {
	io.Reader
	name    string // for messages
	release func()
}

func (in *input) Close() error {
	in.release()
	return nil
}

// open opens path; "" and "-" are standard input.
func (a *app) open(ctx context.Context, path string) (*input, error) {
	if path == "" || path == "-" {
		return interruptible(ctx, "standard input", io.NopCloser(a.stdin)), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return interruptible(ctx, path, file), nil
}

func interruptible(ctx context.Context, name string, source io.ReadCloser) *input {
	reader, writer := io.Pipe()
	go func() {
		// Hiding source's WriteTo makes the copy use this large buffer.
		_, err := io.CopyBuffer(writer, struct{ io.Reader }{source}, make([]byte, 256<<10))
		writer.CloseWithError(err)
	}()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	return &input{reader, name, func() {
		stop()
		reader.Close()
		source.Close()
	}}
}

// readFile opens path and parses it with read, naming the file in an error.
func readFile[T any](ctx context.Context, a *app, path string, read func(io.Reader) (T, error)) (value T, err error) {
	in, err := a.open(ctx, path)
	if err != nil {
		return value, err
	}
	defer in.Close()
	if value, err = read(in); err != nil {
		err = fmt.Errorf("%s: %w", in.name, err)
	}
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
