package pidigits

import "sync"

// The steps' shares of the work, in percent.
const (
	seriesShare   = 56
	divisionShare = 7
	rootShare     = 3
	bellardShare  = 15
	decimalShare  = 15
	checkShare    = 4
)

// meter adds up the work that any goroutine has done.
type meter struct {
	report func(percent int)

	mu   sync.Mutex
	done float64
}

func (m *meter) add(share float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := int(m.done + 0.5)
	m.done += share
	if now := int(m.done + 0.5); now > before && m.report != nil {
		m.report(now)
	}
}
