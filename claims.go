package sudosat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudosat/sudosat/encode/chain"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/problem/cnf"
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
	solution, err := chain.Solution(ctx, backend, new(position.Board))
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
	lent := c // the solving side gets copies, so that it cannot change what the gate reads
	lent.Chain.Nodes, lent.Targets = slices.Clone(c.Chain.Nodes), slices.Clone(c.Targets)
	result, err := chain.Check(ctx, backend, new(*board), lent)
	if err != nil {
		return claim.Result{}, err
	}
	if sat.HasCostlyStart(backend) {
		backend = gini.Backend{} // the search for repairs tries a thousand tiny formulas
	}
	if result.Repairs, err = chain.Repairs(ctx, backend, new(*board), result); err != nil {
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

const maxFurtherLinks = 20

// FindCoALS lists the CoALS eliminations of a position's grid, smallest
// structure first. A CoALS link may go on through as many further strong links
// as links says. A pattern search proposes each claim, and Prove then checks it;
// one that is too large to verify is left out.
func FindCoALS(ctx context.Context, position claim.Position, links int, options Options) (claim.Review, error) {
	if links < 0 || links > maxFurtherLinks {
		return claim.Review{}, fmt.Errorf("the number of further links must be from 0 to %d, not %d", maxFurtherLinks, links)
	}
	var err error
	if position.Claims, err = chain.Propose(ctx, new(position.Board), links); err != nil {
		return claim.Review{}, err
	}
	for i, c := range position.Claims {
		position.Claims[i].Line, position.Claims[i].Text = position.Line, c.String()
	}
	review, err := Prove(ctx, position, options)
	for _, result := range review.Results {
		if result.Verdict == claim.Invalid {
			return claim.Review{}, confirm.Wrongf("a step that was found is invalid: %v", result.Claim)
		}
	}
	review.Results = slices.DeleteFunc(review.Results, func(r claim.Result) bool { return r.Verdict == claim.Unsupported })
	return review, err
}

// ProveCoALSRule proves the CoALS rule for all sets of 2 to size cells, with a
// checked refutation for each shape, and finds a counterexample for each
// premise that is dropped. The verifier decides each shape again on its own.
func ProveCoALSRule(ctx context.Context, size int, options Options) (claim.RuleProof, error) {
	if size < 2 || size > claim.MaxSetCells {
		return claim.RuleProof{}, fmt.Errorf("the size of the sets must be from 2 to %d, not %d", claim.MaxSetCells, size)
	}
	backend, err := options.backend(claimsNeedSAT)
	if err != nil {
		return claim.RuleProof{}, err
	}
	proof := claim.RuleProof{Size: size, Shapes: chain.Shapes(size)}
	for _, shape := range proof.Shapes {
		if err := refuteShape(ctx, backend, shape); err != nil {
			return claim.RuleProof{}, err
		}
	}
	for _, flaw := range []claim.Flaw{claim.ExtraDigit, claim.NoSharedCell} {
		rule := chain.EncodeRule(claim.Shape{OnlyA: 1, Overlap: 1, OnlyB: 1, Flaw: flaw})
		_, model, err := sat.Solve(ctx, backend, &rule.CNF)
		if err != nil {
			return claim.RuleProof{}, err
		}
		proof.Counterexamples = append(proof.Counterexamples, rule.Decode(model))
	}
	if err := confirm.Rule(ctx, size, proof); err != nil {
		return claim.RuleProof{}, err
	}
	return proof, nil
}

// refuteShape refutes the negated rule, and makes sure that it takes the whole
// denial of the conclusion to do so.
func refuteShape(ctx context.Context, backend sat.Backend, shape claim.Shape) error {
	negated := cnf.From(&chain.EncodeRule(shape).CNF)
	clauses := slices.Collect(negated.Clauses())
	for dropped := len(clauses) - 2; dropped < len(clauses); dropped++ {
		var others cnf.Formula
		for _, clause := range slices.Concat(clauses[:dropped], clauses[dropped+1:]) {
			others.AddClause(clause...)
		}
		if verdict, err := confirm.Formula(ctx, backend, &others, confirm.Proof{}); !verdict.Satisfiable {
			return cmp.Or(err, confirm.Wrongf("its formula for the shape %+v is contradictory whatever the conclusion", shape))
		}
	}
	return confirm.Unsatisfiable(ctx, backend, negated)
}
