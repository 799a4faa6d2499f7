// Package fork spreads divide-and-conquer work over the cores. It starts a
// goroutine only when a core is idle, so a recursion stays depth first and
// holds the memory of no more branches than there are cores.
package fork

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// spare counts the idle cores, the caller's own aside.
var spare atomic.Int32

func init() { spare.Store(int32(runtime.GOMAXPROCS(0) - 1)) }

// Both runs f and g, at the same time if a core is idle.
func Both(f, g func()) {
	if spare.Add(-1) < 0 {
		spare.Add(1)
		f()
		g()
		return
	}
	// Whichever ends first frees its core, for the other to fork onto.
	release := sync.OnceFunc(func() { spare.Add(1) })
	var wg sync.WaitGroup
	wg.Go(func() {
		g()
		release()
	})
	f()
	release()
	wg.Wait()
}

// Range calls f on pieces that cover [from, to). Each piece but the last has
// the length grain.
func Range(from, to, grain int, f func(from, to int)) {
	pieces := (to - from + grain - 1) / grain
	if pieces <= 1 {
		f(from, to)
		return
	}
	middle := from + pieces/2*grain
	Both(func() { Range(from, middle, grain, f) }, func() { Range(middle, to, grain, f) })
}
