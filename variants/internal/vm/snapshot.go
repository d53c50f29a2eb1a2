package vm

import (
	"encoding/binary"
	"slices"

	"riposte/engine"
)

// A state is bytes. It starts with what it is of: the kind of stop, the step,
// and how it was called. Then come its frames, outermost first, each with a
// place in the code and its live registers; then the effects so far.
//
// Numbers, text and whatever is frozen or kept are written as their words.
// Other objects are written out, and numbered so that sharing is kept too.

// The kinds of state.
const (
	atStart = iota
	atRoll
	atCall
	atEnd
)

// Flags in a state's first byte, above its kind.
const (
	ofStep = 4 << iota // and not of a call that has a table of its own
)

// Bytes that stand before a value that is not small.
const (
	wordFollows = 0xff - iota
	objectFollows
	objectAgain
)

// writer makes a state.
type writer struct {
	*Machine
	bytes   []byte
	written map[Value]int
	objects []Value // in order, while there are few
}

func (w *writer) reset(kind byte) {
	w.bytes, w.objects = w.bytes[:0], w.objects[:0]
	if len(w.written) > 0 {
		w.written = nil
	}
	step := w.State.Step
	w.bytes = append(w.bytes, kind|w.flags, byte(step.Hook))
	w.number(uint64(step.Me))
	w.number(uint64(step.Foe) * uint64(bit(w.State.Exchanges || step.Hook.RunsOnce())))
}

func (w *writer) number(n uint64) { w.bytes = binary.AppendUvarint(w.bytes, n) }

func (w *writer) seen(v Value) (int, bool) {
	const few = 24
	if len(w.objects) < few {
		if at := slices.Index(w.objects, v); at >= 0 {
			return at, true
		}
		w.objects = append(w.objects, v)
		return 0, false
	}
	if w.written == nil {
		w.written = map[Value]int{}
		for i, old := range w.objects {
			w.written[old] = i
		}
	}
	at, known := w.written[v]
	if !known {
		w.written[v] = len(w.written)
	}
	return at, known
}

func (w *writer) isTemporary(v Value) bool { return v.isObject() && int(v.int()) >= w.floor }

func (w *writer) value(v Value, depth int) {
	if v.tag() == tagBoxed {
		v = w.keep(v)
	}
	if !w.isTemporary(v) {
		// A state's length is charged as work, so it must not depend on the order in which texts were met.
		if v.tag() <= tagBuiltin && uint32(v) < 32 && (v.tag() != tagText || int(v.int()) < len(w.shared.texts)) {
			w.bytes = append(w.bytes, byte(v.tag()<<5|uint32(v)))
		} else {
			w.bytes = append(w.bytes, wordFollows)
			w.number(uint64(v))
		}
		return
	}
	if at, known := w.seen(v); known {
		w.bytes = append(w.bytes, objectAgain)
		w.number(uint64(at))
		return
	}
	if depth > maxDepth {
		w.tooDeep = true
		return
	}
	o := w.object(v)
	w.bytes = append(w.bytes, objectFollows, byte(v.tag()))
	w.number(uint64(len(o.items)))
	if v.tag() == tagFunction {
		w.number(uint64(o.routine))
	} else {
		w.number(uint64(o.iterating))
	}
	for _, item := range o.items {
		w.value(item, depth+1)
	}
}

func (w *writer) writeEffects(list []engine.Effect) {
	w.number(uint64(len(list)))
	for _, e := range list {
		w.bytes = append(w.bytes, byte(e.Kind))
		w.number(uint64(e.Fighter))
		w.number(uint64(e.Slot))
		w.number(e.Amount)
	}
}

// heldFrame is a frame on its way into a state.
type heldFrame struct {
	frame
	pc   int32
	live []liveRegister
	from int // of its values
}

// unwind takes so many frames off the stack, holding on to their live values.
// The innermost is at pc, with the registers in live.
func (m *Machine) unwind(frames int, pc int32, live []liveRegister) {
	m.held, m.heldValues, m.ordered = m.held[:0], m.heldValues[:0], m.ordered[:0]
	for range frames {
		from := len(m.heldValues)
		for _, r := range live {
			m.heldValues, m.ordered = append(m.heldValues, m.regs[r.register]), append(m.ordered, r.ordered)
		}
		f := m.pop()
		m.held = append(m.held, heldFrame{f, pc, live, from})
		if pc = f.from; pc >= 0 {
			live = m.notes[pc].after
		}
	}
}

// sortUnordered sorts each list of numbers whose order nothing can come to depend on.
func (m *Machine) sortUnordered() {
	isTemporary := func(v Value) bool { return v.isObject() && int(v.int()) >= m.floor }
	for i, v := range m.heldValues {
		if m.ordered[i] || v.tag() != tagList || !isTemporary(v) || m.object(v).iterating > 0 || !areSmallInts(m.items(v)) {
			continue
		}
		alone := true
		for j, other := range m.heldValues {
			alone = alone && (other != v || !m.ordered[j]) && !(isTemporary(other) && slices.ContainsFunc(m.items(other), isTemporary))
		}
		if alone {
			sortSmallInts(m.items(v))
		}
	}
}

func (w *writer) writeFrames() {
	w.number(uint64(len(w.held)))
	for _, f := range slices.Backward(w.held) {
		w.number(uint64(f.routine))
		w.number(uint64(f.pc))
		for _, v := range w.heldValues[f.from:][:len(f.live)] {
			w.value(v, 0)
		}
	}
}

// reader undoes a writer.
type reader struct {
	*Machine
	rest    string
	kind    byte
	flags   byte
	objects []Value
}

func (r *reader) open(state string) {
	r.rest, r.objects = state, r.objects[:0]
	head := r.byte()
	r.kind, r.flags = head&3, head&ofStep
	r.byte()
	r.number()
	r.number()
}

func (r *reader) byte() byte {
	b := r.rest[0]
	r.rest = r.rest[1:]
	return b
}

func (r *reader) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if n |= uint64(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (r *reader) value() Value {
	switch b := r.byte(); b {
	case wordFollows:
		return Value(r.number())
	case objectAgain:
		return r.objects[r.number()]
	case objectFollows:
		v, o := r.alloc(uint32(r.byte()))
		r.objects = append(r.objects, v)
		n := r.number()
		if v.tag() == tagFunction {
			o.routine = int32(r.number())
		} else {
			o.iterating = int32(r.number())
		}
		for range n {
			item := r.value()
			o.items = append(o.items, item)
		}
		return v
	default:
		return tagged(uint32(b>>5), int32(b&31))
	}
}

// readFrames pushes a state's frames, the first of them called from an
// instruction or from -1, and returns where the innermost has got to.
func (r *reader) readFrames(from int32) (pc int32) {
	pc = from
	for left := r.number(); left > 0; left-- {
		f := frame{from: pc, routine: int32(r.number()), special: uint8(bit(pc < 0)) * outermost}
		r.push(f)
		pc = int32(r.number())
		live := r.notes[pc].after
		if left == 1 && r.kind == atStart {
			live = r.routines[f.routine].atEntry
		} else if left == 1 && r.kind == atRoll {
			live = r.notes[pc].before
		}
		for _, reg := range live {
			r.regs[reg.register] = r.value()
		}
	}
	return pc
}

// readEffects adds a state's effects to those in hand.
func (r *reader) readEffects() {
	merge := len(r.effects) > 0
	for range r.number() {
		e := engine.Effect{Kind: engine.EffectKind(r.byte()), Fighter: int32(r.number()), Slot: int32(r.number()), Amount: r.number()}
		if merge {
			r.effects.add(e)
		} else {
			r.effects = append(r.effects, e)
		}
	}
}
