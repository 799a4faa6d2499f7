package gophersat

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"github.com/sudosat/sudosat/sat"
)

// Prove decides f and writes the learnt clauses, a RUP refutation, as text.
func (Backend) Prove(ctx context.Context, f *sat.CNF, proof io.Writer) (sat.Status, sat.Model, error) {
	lemmas := make(chan string, 256)
	written := make(chan error, 1)
	go func() {
		written <- writeLemmas(ctx, proof, lemmas)
		for open := true; open; { // An interrupted search must not block on its last ones.
			_, open = <-lemmas
		}
	}()
	status, model, err := decide(ctx, f, lemmas)
	if writeErr := <-written; err == nil {
		err = writeErr
	}
	// gophersat leaves out the empty clause when loading alone refutes f.
	if err == nil && status == sat.Unsatisfiable {
		_, err = io.WriteString(proof, "0\n")
	}
	if err != nil {
		return sat.Unknown, nil, err
	}
	return status, model, nil
}

// writeLemmas returns when lemmas is closed or ctx ends. The first can come
// long after the second, as gophersat cannot be stopped while it loads.
func writeLemmas(ctx context.Context, proof io.Writer, lemmas <-chan string) error {
	out := bufio.NewWriter(proof)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case lemma, open := <-lemmas:
			if !open {
				return out.Flush()
			}
			if lemma != "0" {
				fmt.Fprintln(out, lemma)
			}
		}
	}
}
