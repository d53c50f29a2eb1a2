package host

import (
	"slices"
	"sync"

	"riposte/variants/internal/outcomes"
	"riposte/variants/internal/vm"
)

// machine is a virtual machine, with the outcomes that it has listed.
type machine struct {
	*vm.Machine
	*outcomes.Lister
}

// Idle machines are kept, with what they remember, up to these limits.
const (
	maxIdle       = 16
	maxRemembered = 16 << 20
)

// idleMachines is a stack, since the last one used is the likeliest to remember what is wanted next.
type idleMachines struct {
	sync.Mutex
	all []machine
}

func (s *idleMachines) take() (m machine) {
	s.Lock()
	defer s.Unlock()
	if last := len(s.all) - 1; last >= 0 {
		m = s.all[last]
		s.all = slices.Delete(s.all, last, last+1)
	}
	return m
}

func (s *idleMachines) put(m machine) {
	s.Lock()
	defer s.Unlock()
	if len(s.all) < maxIdle {
		s.all = append(s.all, m)
	}
}
