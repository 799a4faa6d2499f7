package ordered_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/sudosat/sudosat/internal/solve/ordered"
)

func TestResultsKeepTheirOrderWhenWorkDoesNot(t *testing.T) {
	secondDone := make(chan struct{})
	var got []int
	err := ordered.Map(t.Context(), 2, slices.Values([]int{1, 2, 3}), func(_ context.Context, n int) (int, error) {
		switch n {
		case 1:
			<-secondDone
		case 2:
			close(secondDone)
		}
		return 10 * n, nil
	}, func(n int) error {
		got = append(got, n)
		return nil
	})
	if err != nil || !slices.Equal(got, []int{10, 20, 30}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEndlessInputStopsAtAnErrorOrACancellation(t *testing.T) {
	endless := func(yield func(int) bool) {
		for yield(0) {
			continue
		}
	}
	broken := errors.New("broken")
	succeed := func(context.Context, int) (int, error) { return 0, nil }
	fail := func(context.Context, int) (int, error) { return 0, broken }
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := ordered.Map(ctx, 3, endless, fail, func(int) error { return nil }); !errors.Is(err, broken) {
		t.Errorf("failing work gives %v", err)
	}
	if err := ordered.Map(ctx, 3, endless, succeed, func(int) error { return broken }); !errors.Is(err, broken) {
		t.Errorf("a failing emit gives %v", err)
	}
	if err := ordered.Map(ctx, 1, endless, succeed, func(int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}
