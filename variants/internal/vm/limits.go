package vm

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"riposte/variants/internal/words"
)

// Limits of one run of a rule function, or of a file's top level.
const (
	// A step is about one instruction, or one element copied: a few nanoseconds.
	maxSteps  = 100_000_000
	maxCalls  = 1000 // one inside another
	maxMemory = 64 << 20
	maxItems  = maxMemory / 8
	maxDigits = 20_000
	maxDepth  = 1000 // of values inside one another, where Starlark must walk them

	stepsBetweenChecks = 100_000
	objectSteps        = 10
	textSteps          = 20
	hookSteps          = 20
	slowSteps          = 15
	objectBytes        = 100
)

var (
	errTooMuchMemory = fmt.Errorf("this builds something too large: a rule file may hold %d MB of lists, text and numbers at once", maxMemory>>20)
	errTooManyDigits = fmt.Errorf("this makes a number of more than %d digits, which is the limit", maxDigits)
	errLongLog       = fmt.Errorf("the log of this fight is too large: the limit is %d MB, or about %d,000 lines. Print less, or set a lower fight.max_rounds", maxMemory>>20, maxMemory/words.LineBytes/100_000*100)
	errEndless       = fmt.Errorf("this seems to go on for ever: it was still running after %d million steps. Check that the loop can end", maxSteps/1_000_000)
	errRecursion     = errors.New("a function keeps calling itself, and seems to go on for ever. Check that it can end")
)

// Steps returns how many the machine has taken.
func (m *Machine) Steps() int64 { return m.granted - int64(m.fuel) }

// Charge counts some work towards the limit of one run.
func (m *Machine) Charge(steps int) { m.fuel -= steps }

// checkpoint looks in on a run whose fuel has run out, and stops it or lets it go on.
func (m *Machine) checkpoint() error {
	if err := m.Context.Err(); err != nil {
		return m.raise(err)
	}
	if m.Env.Logged > maxMemory {
		return errLongLog
	}
	next := stepsBetweenChecks
	if taken := m.Steps() - m.runStart; taken > maxSteps {
		return errEndless
	} else if taken >= stepsBetweenChecks/2 || m.interned > maxMemory/2 {
		if m.busy == nil {
			m.busy = map[int32]int{}
		}
		m.busy[m.Place().Line]++
		live := m.collect()
		if live+m.interned > maxMemory {
			return errTooMuchMemory
		}
		if err := m.reserve(live); err != nil {
			return err
		}
		// A collection costs as much as what is alive, so this keeps it to a small share.
		next, m.bloated = max(next, live/16), true
	} else if m.checks++; m.checks%64 == 0 {
		m.bloated = true // many short runs can each leave room behind
	}
	m.granted += int64(next - m.fuel)
	m.fuel = next
	return nil
}

// logLine counts a step or an effect towards the limit of a log, if one is being kept.
func (m *Machine) logLine() error {
	if m.Env.Notes == nil {
		return nil
	}
	if m.Env.Logged += words.LineBytes; m.Env.Logged > maxMemory {
		return errLongLog
	}
	return nil
}

// BusiestLine returns where long runs have spent most time, or 0 if there were none.
func (m *Machine) BusiestLine() (line int) {
	for at, n := range m.busy {
		if most := m.busy[int32(line)]; at > 0 && (line == 0 || n > most || n == most && int(at) < line) {
			line = int(at)
		}
	}
	return line
}

// reserve refuses to build a value of too many bytes, and waits for room to build a large one.
func (m *Machine) reserve(bytes int) error {
	if bytes > maxMemory {
		return errTooMuchMemory
	}
	if err := m.permit.NeedForRun(m.Context, bytes); err != nil {
		return m.raise(err)
	}
	m.bloated = m.bloated || bytes > 1<<16
	return nil
}

// collect frees the objects that nothing can reach, and returns the bytes of the rest.
// A register that is no longer needed may keep an object alive, which does no harm.
func (m *Machine) collect() (live int) {
	floor := m.floor
	reached := make([]bool, m.top-floor)
	var pending []*object
	reach := func(values []Value) {
		for _, v := range values {
			if at := int(v.int()) - floor; v.isObject() && at >= 0 && at < len(reached) && !reached[at] {
				reached[at], pending = true, append(pending, m.heap[at+floor])
			}
		}
	}
	for _, f := range m.stack() {
		r := &m.routines[f.routine]
		reach(m.regs[r.base:][:r.size])
	}
	for _, roots := range [][]Value{m.globals, m.saved, m.pinned, m.constants, m.operands} {
		reach(roots)
	}
	for len(pending) > 0 {
		o := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		live += objectBytes + 8*len(o.items) + 32*len(o.index) + int(o.size)
		reach(o.items)
	}
	m.free = m.free[:0]
	for at, isReached := range reached {
		if o := m.heap[floor+at]; !isReached {
			*o, m.free = object{}, append(m.free, int32(floor+at))
		}
	}
	return live
}

// tidy gives back the memory that a long run used.
func (m *Machine) tidy() {
	m.permit.Release()
	clear(m.heap[m.floor:])
	m.heap, m.free, m.bloated = m.heap[:m.floor], nil, false
}

// measure returns about the bytes that a value takes when written out in full,
// as Starlark would to print, compare or freeze it. It stops soon after maxMemory.
func (m *Machine) measure(v Value, path []Value, total int) int {
	total += 16
	switch {
	case v.tag() == tagText:
		return total + len(m.texts[v.int()])
	case !v.isObject() || v.tag() == tagFunction:
		return total
	case v.tag() == tagRange:
		return total + 16*int(m.items(v)[2].int())
	case v.tag() == tagBoxed:
		return total + int(m.object(v).size)
	case len(path) > maxDepth:
		return maxMemory + 1
	}
	for _, outer := range path {
		if total++; outer == v {
			return total
		}
	}
	path = append(path, v)
	for _, item := range m.items(v) {
		if total = m.measure(item, path, total); total > maxMemory {
			break
		}
	}
	return total
}

// growth bounds the bytes, or the work, of a built-in or method whose result
// can be far larger than its arguments. size is theirs in all.
func growth(name string, receiver starlark.Value, args starlark.Tuple, size int) (int, error) {
	text, isText := starlark.AsString(receiver)
	first, count := "", 0
	if len(args) > 0 {
		first, _ = starlark.AsString(args[0])
		count = max(0, starlark.Len(args[0]))
	}
	switch {
	case name == "int" && len(first) > maxDigits:
		return 0, errTooManyDigits
	case name == "sum" && count > 0 && len(args) > 1:
		return size / 64 * count, nil // of lists or text, each addition copies all so far
	case name == "str", name == "repr", name == "print", name == "fail":
		return 2 * size, nil
	case !isText:
		return size, nil
	}
	switch name {
	case "join":
		return size + len(text)*max(count, size/16*bit(count == 0)), nil
	case "replace":
		return size + (strings.Count(text, first)+1)*(size-len(text)), nil
	case "format":
		return size + strings.Count(text, "{")*(size-len(text)), nil
	case "strip", "lstrip", "rstrip":
		return size + len(text)*len(first)/8, nil
	case "split", "rsplit", "splitlines":
		return 24 * size, nil
	}
	return size, nil
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
