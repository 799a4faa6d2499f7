package sudosat

import (
	"context"
	"errors"
	"fmt"

	"github.com/sudosat/sudosat/encode/chain"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/sat"
	"github.com/sudosat/sudosat/sat/gini"
)

const claimsNeedSAT = "%s only fills grids; claims need a SAT solver: gini, gophersat or exec:COMMAND"

// Prove checks each claim of a position link by link, looks for repairs of the
// invalid ones, and finds out whether the pencil marks have a solution.
func Prove(ctx context.Context, position claim.Position, options Options) (claim.Review, error) {
	backend, err := options.backend(claimsNeedSAT)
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
	switch err := confirm.PencilMarks(ctx, &position.Board, solution); {
	case err == nil:
		review.Solution, review.Unsolvable = solution, solution == nil
	case !errors.Is(err, confirm.ErrTooLarge):
		return claim.Review{}, err
	}
	return review, nil
}

func proveClaim(ctx context.Context, backend sat.Backend, board *claim.Board, c claim.Claim) (claim.Result, error) {
	result, err := chain.Check(ctx, backend, board, c)
	if err != nil {
		return claim.Result{}, err
	}
	if sat.HasCostlyStart(backend) {
		backend = gini.Backend{} // the search for repairs tries a thousand tiny formulas
	}
	if result.Repairs, err = chain.Repairs(ctx, backend, board, result); err != nil {
		return claim.Result{}, err
	}
	if err = confirm.Claim(ctx, board, c, result); errors.Is(err, confirm.ErrTooLarge) && result.Repairs != nil {
		result.Repairs = nil
		err = confirm.Claim(ctx, board, c, result)
	}
	if errors.Is(err, confirm.ErrTooLarge) {
		c.Unsupported = "a claim too large to verify: " + err.Error()
		return claim.Result{Claim: c, Verdict: claim.Unsupported}, nil
	}
	return result, err
}

// EncodeClaims returns one formula that is unsatisfiable exactly if every claim
// is valid, and comments that explain it. An unsupported claim is an error.
func EncodeClaims(ctx context.Context, positions []claim.Position, options Options) (*sat.CNF, []string, error) {
	backend, err := options.backend(claimsNeedSAT)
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

// RefuteClaims returns a checked refutation of the formula that EncodeClaims makes
// of valid claims. That is as CNFOptions.Proof; SolveCNF also tells who wrote it.
func RefuteClaims(ctx context.Context, formula *sat.CNF, options Options) ([]byte, error) {
	backend, err := options.backend(claimsNeedSAT)
	if err != nil {
		return nil, err
	}
	return refute(ctx, backend, formula, errors.New("the formula has a model, so a step of the claims fails"))
}
