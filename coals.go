package sudosat

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sudosat/sudosat/encode/chain"
	"github.com/sudosat/sudosat/internal/confirm"
	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/problem/cnf"
	"github.com/sudosat/sudosat/sat"
)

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
	if position.Claims, err = chain.Propose(ctx, &position.Board, links); err != nil {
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

// refuteShape refutes the negated rule, and makes sure that the denial of its
// conclusion is what does it.
func refuteShape(ctx context.Context, backend sat.Backend, shape claim.Shape) error {
	negated := cnf.From(&chain.EncodeRule(shape).CNF)
	var premises cnf.Formula
	for _, clause := range slices.Collect(negated.Clauses())[:negated.NumClauses()-2] {
		premises.AddClause(clause...)
	}
	verdict, err := confirm.Formula(ctx, backend, &premises, confirm.Proof{})
	if err == nil && !verdict.Satisfiable {
		return confirm.Wrongf("its formula for the shape %+v has no model even without the conclusion", shape)
	}
	return cmp.Or(err, confirm.Unsatisfiable(ctx, backend, negated))
}
