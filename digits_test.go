package sudosat

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/sudosat/sudosat/internal/pi/pidigits"
)

func ExampleComputePi() {
	decimals, err := ComputePi(context.Background(), 30, nil)
	if err != nil {
		panic(err)
	}
	fmt.Printf("3.%s\n", decimals)
	// Output: 3.141592653589793238462643383279
}

func ExampleRecomputedPi() {
	windows, _, err := RecomputedPi(nil).Windows(context.Background(), 3000)
	if err != nil {
		panic(err)
	}
	fmt.Println(windows)
	// Output: [{617539284 2186} {175392846 2187}]
}

func TestWrongDigitsAreAContradiction(t *testing.T) {
	if failed := fmt.Errorf("a product: %w", pidigits.ErrCheckFailed); !errors.Is(failed, ErrContradiction) {
		t.Errorf("got %v", failed)
	}
	if _, err := ComputePi(t.Context(), -1, nil); err == nil || errors.Is(err, ErrContradiction) {
		t.Errorf("a negative length gives %v", err)
	}
}
