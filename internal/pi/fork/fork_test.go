package fork

import (
	"slices"
	"testing"
)

func TestRangeCoversEachIndexOnceAndFreesItsCores(t *testing.T) {
	const from, to, grain = 10, 1003, 10
	idle, visits := spare.Load(), make([]int, to)
	Range(from, to, grain, func(first, last int) {
		if last-first != grain && last != to {
			t.Errorf("piece from %d to %d", first, last)
		}
		for i := first; i < last; i++ {
			visits[i]++
		}
	})
	if want := append(make([]int, from), slices.Repeat([]int{1}, to-from)...); !slices.Equal(visits, want) {
		t.Errorf("visits: %v", visits)
	}
	if spare.Load() != idle {
		t.Errorf("%d cores are idle, and %d were before", spare.Load(), idle)
	}
}
