package sudosat

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/sudosat/sudosat/encode/pi"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/problem/strip"
	"github.com/sudosat/sudosat/sat"
)

// maxCertificate is the size of the largest certificate that CertifyF2 makes.
const maxCertificate = 512 << 20

// CertifyF2 returns a certificate of what a completed SolveF2 found: that its
// answer is optimal, or that there is none. certcheck.Check has accepted it.
func CertifyF2(ctx context.Context, source strip.Source, result pi.Result, options Options) ([]byte, error) {
	solver, err := options.engine()
	if err != nil {
		return nil, err
	}
	var file limitedBuffer
	err = pi.Certify(ctx, &file, source, result, options.jobs(), func(ctx context.Context, f *sat.CNF) (sat.Status, []byte, error) {
		var proof bytes.Buffer
		verdict, err := confirm.Formula(ctx, solver.Backend, cnf.From(f), confirm.Proof{Keep: &proof, AsDRAT: true})
		if verdict.Satisfiable {
			return sat.Satisfiable, nil, nil
		}
		return sat.Unsatisfiable, proof.Bytes(), err
	})
	switch {
	case errors.Is(err, pi.ErrNotRefuted):
		err = confirm.Wrongf("%w", err)
	case err == nil:
		err = confirm.Certificate(ctx, source, result.Answer, result.Refuted, file)
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

type limitedBuffer []byte

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if len(*b)+len(p) > maxCertificate {
		return 0, fmt.Errorf("the certificate would pass the limit of %d MiB", maxCertificate>>20)
	}
	*b = append(*b, p...)
	return len(p), nil
}
