package external

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/sudosat/sudosat/sat"
)

// pipeGrace is how long a process that the solver left behind may hold the
// solver's output open.
const pipeGrace = time.Second

// run starts the program once, in a folder of temporary files that it removes.
func (b *Backend) run(ctx context.Context, f *sat.CNF, withSecond bool, proof io.Writer) (answer, error) {
	folder, err := os.MkdirTemp("", "sudosat-")
	if err != nil {
		return answer{}, err
	}
	defer os.RemoveAll(folder)
	files := []string{filepath.Join(folder, "formula.cnf"), filepath.Join(folder, "output")}
	if err := writeFormula(ctx, files[0], f); err != nil {
		return answer{}, err
	}
	args := slices.Concat(b.words[1:], files)
	if !withSecond {
		args = args[:len(args)-1]
	}
	limit := 1<<24 + 16*f.NumVars() // room for a model, and for statistics outside comments
	out, err := execute(ctx, b.words[0], args, folder, limit)
	if err != nil {
		return answer{}, err
	}
	second, err := openIfRegular(files[1])
	if err != nil {
		return answer{}, err
	}
	defer second.Close()
	contents := bufio.NewReader(second)
	answer, err := out.parse(f.NumVars())
	if start, _ := contents.Peek(len("UNSAT")); isResultFile(start) || len(start) > 0 && errors.Is(err, errNoModel) {
		var result []byte
		if result, err = io.ReadAll(io.LimitReader(contents, int64(limit))); err == nil {
			out.lines = resultAsLines(result)
			answer, err = out.parse(f.NumVars())
		}
	}
	if err == nil && answer.status == sat.Unsatisfiable && proof != nil {
		_, err = io.Copy(proof, contents)
	}
	return answer, err
}

func writeFormula(ctx context.Context, path string, f *sat.CNF) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { file.Close() })() // a large formula takes seconds
	return errors.Join(f.WriteDIMACS(file), file.Close())
}

// openIfRegular reads as empty when the solver has made no such file.
func openIfRegular(path string) (io.ReadCloser, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return os.Open(path)
	}
	return io.NopCloser(bytes.NewReader(nil)), nil
}

// execute runs a program to its end, and then ends all that it started.
func execute(ctx context.Context, program string, args []string, tempFolder string, limit int) (output, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stdout := &commentFilter{limit: limit, overflow: func() {
		cancel(fmt.Errorf("it printed more than %d MB that are not comments", limit>>20))
	}}
	stderr := &tail{}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stdout, stderr, pipeGrace
	cmd.Env = append(os.Environ(), "TMPDIR="+tempFolder, "TMP="+tempFolder, "TEMP="+tempFolder)
	err := runTree(cmd)
	switch {
	case ctx.Err() != nil:
		return output{}, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return output{}, err
	}
	return output{stdout.kept, stderr.last, cmd.ProcessState}, nil
}

// commentFilter keeps the lines that do not start with "c", up to a limit.
type commentFilter struct {
	limit    int
	overflow func()

	kept               []byte
	midLine, inComment bool
}

func (w *commentFilter) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		if !w.midLine {
			w.inComment = piece[0] == 'c'
		}
		w.midLine = piece[len(piece)-1] != '\n'
		switch {
		case w.inComment:
		case len(w.kept)+len(piece) > w.limit:
			w.overflow()
		default:
			w.kept = append(w.kept, piece...)
		}
	}
	return len(p), nil
}

// tail keeps the end of what is written to it.
type tail struct{ last []byte }

func (w *tail) Write(p []byte) (int, error) {
	const size = 4096
	w.last = append(w.last, p...)
	w.last = w.last[max(len(w.last)-size, 0):]
	return len(p), nil
}
