package vm

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// Fuel is the measure of work: one unit is about an instruction or an element copied, a few nanoseconds.
// The hot loop does not count each instruction. A jump back or a call burns as much as the code that it
// leads to, and only those, and what makes an object, look at what is left. The machine is granted a little
// at a time, so that one test of its sign serves for time, memory and cancelling alike: when it runs out,
// checkpoint looks at them all.
const (
	fuelBetweenChecks = 100_000

	objectCost   = 10
	textCost     = 20
	hookCost     = 20
	fallbackCost = 15
	foreignCost  = 100 // for going through the gateway at all
)

// Limits of one run of a rule function, or of a file's top level.
const (
	maxFuel   = 100_000_000
	maxCalls  = 1000 // one inside another
	maxItems  = value.MaxBytes / 8
	maxDigits = 20_000
)

var (
	errTooMuchMemory = fmt.Errorf("this builds something too large: "+
		"a rule file may hold %d MB of lists, text and numbers at once", value.MaxBytes>>20)
	errTooManyDigits = fmt.Errorf("this makes a number of more than %d digits, which is the limit", maxDigits)
	errLongLog       = fmt.Errorf("the log of this fight is too large: the limit is %d MB, or about %d,000 lines. "+
		"Print less, or set a lower fight.max_rounds", value.MaxBytes>>20, value.MaxBytes/words.LineBytes/100_000*100)
	errEndless = fmt.Errorf("this seems to go on for ever: "+
		"it was still running after %d million steps. Check that the loop can end", maxFuel/1_000_000)
	errRecursion = errors.New("a function keeps calling itself, and seems to go on for ever. Check that it can end")
)

// FuelUsed returns the work of the job so far.
func (m *Machine) FuelUsed() int64 { return m.granted - int64(m.fuel) }

// FuelOfRun returns that of the run in hand.
func (m *Machine) FuelOfRun() int64 { return m.FuelUsed() - m.runStart }

// Charge counts some work towards the limit of one run.
func (m *Machine) Charge(fuel int) { m.fuel -= fuel }

// checkpoint looks in on a run whose fuel has run out, and stops it or grants it more.
func (m *Machine) checkpoint() error {
	if err := m.Context.Err(); err != nil {
		return m.raise(err)
	}
	grant := fuelBetweenChecks
	switch used := m.FuelOfRun(); {
	case m.Env.Logged > value.MaxBytes:
		return errLongLog
	case used > maxFuel:
		return errEndless
	case used >= fuelBetweenChecks/2 || m.Interned > value.MaxBytes/2:
		if m.busy == nil {
			m.busy = map[int32]int{}
		}
		m.busy[m.Place().Line]++
		live := m.collect()
		if live+m.Interned > value.MaxBytes {
			return errTooMuchMemory
		}
		if err := m.reserve(live); err != nil {
			return err
		}
		grant = max(grant, live/16) // a collection costs as much as what is alive, so this keeps it to a small share
		m.bloated = true
	default:
		m.checks++
		m.bloated = m.bloated || m.checks%64 == 0 // many short runs can each leave room behind
	}
	m.granted += int64(grant - m.fuel)
	m.fuel = grant
	return nil
}

// logLine counts a step or an effect towards the limit of a log, if one is being kept.
func (m *Machine) logLine() error {
	if m.Env.Notes == nil {
		return nil
	}
	m.Env.Logged += words.LineBytes
	if m.Env.Logged > value.MaxBytes {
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
	if bytes > value.MaxBytes {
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
	roots := [][]Value{m.globals, m.saved, m.pinned, m.Constants, m.operands}
	for _, f := range m.stack() {
		r := &m.Routines[f.routine]
		roots = append(roots, m.Regs[r.Base:][:r.Size])
	}
	return m.Collect(roots)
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
