package sudosat

import (
	"context"
	"errors"
	"fmt"

	"github.com/sudosat/sudosat/encode/chain"
	"github.com/sudosat/sudosat/internal/refute"
	"github.com/sudosat/sudosat/internal/solve/engine"
	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
	"github.com/sudosat/sudosat/verify/claimcheck"
)

// Prove checks each claim of a position link by link, looks for repairs of the
// invalid ones, and finds out whether the pencil marks have a solution.
func Prove(ctx context.Context, position claim.Position, options Options) (claim.Review, error) {
	backend, err := options.claimBackend()
	if err != nil {
		return claim.Review{}, err
	}
	review := claim.Review{Position: position}
	for _, c := range position.Claims {
		result, err := proveClaim(ctx, backend, &position.Board, c)
		if err != nil {
			return claim.Review{}, fmt.Errorf("line %d: %w", c.Line, err)
		}
		review.Results = append(review.Results, result)
	}
	solution, err := chain.Solution(ctx, backend, &position.Board)
	if err != nil {
		return claim.Review{}, err
	}
	switch err := claimcheck.ConfirmSolution(ctx, &position.Board, solution); {
	case err == nil:
		review.Solution, review.Unsolvable = solution, solution == nil
	case !errors.Is(err, claimcheck.ErrTooLarge):
		return claim.Review{}, claimContradiction(ctx, err)
	}
	return review, nil
}

func proveClaim(ctx context.Context, backend sat.Backend, board *claim.Board, c claim.Claim) (claim.Result, error) {
	result, err := chain.Check(ctx, backend, board, c)
	if err != nil {
		return claim.Result{}, err
	}
	switch err := claimcheck.Confirm(ctx, board, result); {
	case errors.Is(err, claimcheck.ErrTooLarge):
		c.Unsupported = "a claim too large to verify: " + err.Error()
		return claim.Result{Claim: c, Verdict: claim.Unsupported}, nil
	case err != nil:
		return claim.Result{}, claimContradiction(ctx, err)
	}
	result.Repairs, err = confirmedRepairs(ctx, backend, board, result)
	return result, err
}

func confirmedRepairs(ctx context.Context, backend sat.Backend, board *claim.Board, result claim.Result) (_ []claim.Repair, err error) {
	if sat.HasCostlyStart(backend) {
		backend = gini.Backend{} // the search would start a process for each of a thousand tiny formulas
	}
	if result.Repairs, err = chain.Repairs(ctx, backend, board, result); err != nil || len(result.Repairs) == 0 {
		return nil, err
	}
	switch err := claimcheck.Confirm(ctx, board, result); {
	case errors.Is(err, claimcheck.ErrTooLarge):
		return nil, nil
	case err != nil:
		return nil, claimContradiction(ctx, err)
	}
	return result.Repairs, nil
}

// claimContradiction wraps the verifier's objection, unless it was only interrupted.
func claimContradiction(ctx context.Context, objection error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("%w: %w", ErrContradiction, objection)
}

// claimBackend refuses the solvers that only search for grids.
func (o Options) claimBackend() (sat.Backend, error) {
	e, err := o.engine()
	if err == nil && e.Method != engine.SAT && e.Method != engine.Auto {
		err = fmt.Errorf("%s only fills grids; claims need a SAT solver: gini, gophersat or exec:COMMAND", e.Name)
	}
	return e.Backend, err
}

// EncodeClaims returns one formula that is unsatisfiable exactly if every claim
// is valid, and comments that explain it. An unsupported claim is an error.
func EncodeClaims(ctx context.Context, positions []claim.Position, options Options) (*sat.CNF, []string, error) {
	backend, err := options.claimBackend()
	if err != nil {
		return nil, nil, err
	}
	var formula chain.Formula
	for i := range positions {
		for _, c := range positions[i].Claims {
			if err := formula.Add(ctx, backend, &positions[i].Board, c); err != nil {
				return nil, nil, err
			}
		}
	}
	cnf, comments := formula.Finish()
	return cnf, comments, nil
}

// RefuteClaims returns a checked DRAT refutation of the formula that
// EncodeClaims makes of valid claims.
func RefuteClaims(ctx context.Context, formula *sat.CNF, options Options) ([]byte, error) {
	backend, err := options.claimBackend()
	if err != nil {
		return nil, err
	}
	result, err := refute.Decide(ctx, backend, formula)
	if err == nil && result.Status != sat.Unsatisfiable {
		err = errors.New("the formula has a model, so a step of the claims fails")
	}
	return result.Proof, err
}
