package host

import (
	"sync"

	"riposte/variants/internal/vm"
)

// Idle machines are kept, with what they remember, up to these limits.
const (
	maxIdle       = 16
	maxRemembered = 16 << 20
)

// idleMachines is a stack, since the last one used is the likeliest to remember what is wanted next.
type idleMachines struct {
	sync.Mutex
	all []*vm.Machine
}

func (s *idleMachines) take() (m *vm.Machine) {
	s.Lock()
	defer s.Unlock()
	if last := len(s.all) - 1; last >= 0 {
		m, s.all[last], s.all = s.all[last], nil, s.all[:last]
	}
	return m
}

func (s *idleMachines) put(m *vm.Machine) {
	s.Lock()
	defer s.Unlock()
	if len(s.all) < maxIdle {
		s.all = append(s.all, m)
	}
}
