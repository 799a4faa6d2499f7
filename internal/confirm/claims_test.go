package confirm

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/sudosat/sudosat/problem/claim"
	"github.com/sudosat/sudosat/problem/claim/notation"
)

func TestAResultMustBeOfTheClaimAsRead(t *testing.T) {
	positions, err := notation.Read(strings.NewReader("12 . . . . . . . .\n" + strings.Repeat(". . . . . . . . .\n", 8) + "(1=2)r1c1"))
	if err != nil {
		t.Fatal(err)
	}
	board, c := &positions[0].Board, positions[0].Claims[0]
	valid := claim.Result{Claim: c, Verdict: claim.Valid, Chain: c.Chain}
	noOpinion, calledInvalid, concluding := claim.Result{Claim: c, Verdict: claim.Unsupported}, valid, c
	noOpinion.Claim.Unsupported, calledInvalid.Verdict = "too long", claim.Invalid
	net := c
	net.Unsupported = "a net"
	concluding.Targets = []claim.Candidate{{Cell: 1, Digit: 1}}
	if err := errors.Join(Claim(t.Context(), board, c, valid), Claim(t.Context(), board, c, noOpinion)); err != nil {
		t.Errorf("the right results: %v", err)
	}
	for name, err := range map[string]error{
		"a target is dropped":        Claim(t.Context(), board, concluding, valid),
		"a net is overlooked":        Claim(t.Context(), board, net, valid),
		"findings without a verdict": Claim(t.Context(), board, c, claim.Result{Claim: c, Verdict: claim.Unsupported, Eliminations: make([]claim.Elimination, 1)}),
		"a wrong verdict":            Claim(t.Context(), board, c, calledInvalid),
		"a wrong solution":           PencilMarks(t.Context(), board, &claim.Assignment{}),
		"a rule without shapes":      Rule(t.Context(), 2, claim.RuleProof{Size: 2}),
	} {
		if !errors.Is(err, ErrContradiction) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestGivingUpIsNoContradiction(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, cause := range []error{nil, ErrTooLarge, context.Canceled} {
		if err := objection(ended, cause); !errors.Is(err, cause) || errors.Is(err, ErrContradiction) {
			t.Errorf("%v became %v", cause, err)
		}
	}
}
