package fftmul

import (
	"slices"
	"sync"
)

// scratch is the memory of one product at a time.
type scratch struct {
	numbers []complex128
	free    func()
}

func allocateOnHeap(n int) scratch { return scratch{make([]complex128, n), func() {}} }

// pool keeps scratch memory from one product to the next. It never holds more
// pieces than were in use at once.
type pool struct {
	mu   sync.Mutex
	idle []scratch // shortest first
}

// borrow returns the shortest piece of at least n numbers.
func (p *pool) borrow(n int) scratch {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := p.firstOfLength(n)
	if i == len(p.idle) {
		p.freeIdle()
		return allocate(n)
	}
	s := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	return s
}

func (p *pool) giveBack(s scratch) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = slices.Insert(p.idle, p.firstOfLength(len(s.numbers)), s)
}

func (p *pool) firstOfLength(n int) int {
	i, _ := slices.BinarySearchFunc(p.idle, n, func(s scratch, n int) int { return len(s.numbers) - n })
	return i
}

func (p *pool) freeIdle() {
	for _, s := range p.idle {
		s.free()
	}
	p.idle = nil
}
