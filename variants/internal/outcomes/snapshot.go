package outcomes

import (
	"encoding/binary"
	"math"
	"slices"

	"riposte/engine"
	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/vm"
)

// A snapshot is a paused run as bytes, which are equal only if the runs will go on alike. It starts with
// what it is of: the place, and the step. Then come its frames, outermost first, each with a place in the
// code and only its live registers, so that runs which differ in nothing that matters are merged. Last come
// the effects so far.
//
// Numbers, text and whatever is frozen or kept are written as their Values. Temporary objects are written
// out, since their numbers are chance. They are numbered as they are met, so that two variables which share
// a list still share it afterwards.

// The places at which a snapshot is taken.
const (
	atStart = iota
	atRoll
	atCall
	atEnd

	ofStepFlag = 4 // shares their byte
)

// Bytes that stand before a value that is not small.
const (
	bitsFollow = 0xff - iota
	objectFollows
	objectAgain
)

// writer makes a snapshot.
type writer struct {
	m       *vm.Machine
	bytes   []byte
	tooDeep bool

	objects []value.Value       // those written, in order, while there are few
	numbers map[value.Value]int // and when there are more

	// The frames on their way into the snapshot, innermost first.
	frames  []heldFrame
	values  []value.Value
	ordered []bool // by value
}

type heldFrame struct {
	routine, pc int32
	from, to    int // of its values
}

// writeStart describes the innermost frame, which has just been entered, and takes it off.
func (w *writer) writeStart(ofStep bool, effects []engine.Effect) {
	r := &w.m.Routines[w.m.Innermost()]
	w.unwind(1, r.Entry, r.AtEntry)
	w.writeHead(atStart, ofStep)
	w.writeFrames()
	w.writeEffects(effects)
}

// writePause describes all the frames, and takes them off.
func (w *writer) writePause(place byte, ofStep bool, pc int32, effects []engine.Effect) {
	live := w.m.Infos[pc].After
	if place == atRoll {
		live = w.m.Infos[pc].Before
	}
	w.unwind(w.m.Depth(), pc, live)
	w.sortUnordered()
	w.writeHead(place, ofStep)
	w.writeFrames()
	w.writeEffects(effects)
}

// writeEnd describes what a step or a call came to.
func (w *writer) writeEnd(ofStep bool) error {
	w.writeHead(atEnd, ofStep)
	if ofStep {
		result, err := w.m.HookResult()
		if err != nil {
			return err
		}
		w.number(math.Float64bits(result))
	} else {
		w.value(w.m.Regs[code.Result], 0)
	}
	w.writeEffects(w.m.Effects)
	return nil
}

// unwind takes so many frames off the stack, holding on to their live values.
// The innermost is at pc, with the registers in live.
func (w *writer) unwind(frames int, pc int32, live []code.Live) {
	w.frames = w.frames[:0]
	w.values, w.ordered = w.values[:0], w.ordered[:0]
	for range frames {
		from := len(w.values)
		for _, r := range live {
			w.values = append(w.values, w.m.Regs[r.Register])
			w.ordered = append(w.ordered, r.Ordered)
		}
		routine, call := w.m.Pop()
		w.frames = append(w.frames, heldFrame{routine, pc, from, len(w.values)})
		if call >= 0 {
			pc, live = call, w.m.Infos[call].After
		}
	}
}

// sortUnordered sorts each list of numbers whose order nothing can come to depend on.
func (w *writer) sortUnordered() {
	m := w.m
	for i, v := range w.values {
		if w.ordered[i] || v.Tag() != value.TagList || !m.IsTemporary(v) {
			continue
		}
		if list := m.Object(v); list.Iterating == 0 && value.AreInts(list.Items) && !w.mayBeHeldInOrder(v) {
			value.SortInts(list.Items)
		}
	}
}

// mayBeHeldInOrder reports that a list is also in a register where order matters, or could be inside another object.
func (w *writer) mayBeHeldInOrder(list value.Value) bool {
	for i, v := range w.values {
		if v == list && w.ordered[i] || w.m.IsTemporary(v) && slices.ContainsFunc(w.m.Items(v), w.m.IsTemporary) {
			return true
		}
	}
	return false
}

func (w *writer) writeHead(place byte, ofStep bool) {
	w.objects, w.numbers = w.objects[:0], nil
	if ofStep {
		place |= ofStepFlag
	}
	step := w.m.State.Step
	if !w.m.State.Exchanges && !step.Hook.RunsOnce() {
		step.Foe = 0 // it matters only where a register holds it
	}
	w.bytes = append(w.bytes[:0], place, byte(step.Hook))
	w.number(uint64(step.Me))
	w.number(uint64(step.Foe))
}

func (w *writer) writeFrames() {
	w.number(uint64(len(w.frames)))
	for _, f := range slices.Backward(w.frames) {
		w.number(uint64(f.routine))
		w.number(uint64(f.pc))
		for _, v := range w.values[f.from:f.to] {
			w.value(v, 0)
		}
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

func (w *writer) number(n uint64) { w.bytes = binary.AppendUvarint(w.bytes, n) }

// seen returns an object's number if it has been written, and otherwise gives it the next.
func (w *writer) seen(v value.Value) (int, bool) {
	const few = 24
	if len(w.objects) < few {
		if at := slices.Index(w.objects, v); at >= 0 {
			return at, true
		}
		w.objects = append(w.objects, v)
		return 0, false
	}
	if w.numbers == nil {
		w.numbers = map[value.Value]int{}
		for i, old := range w.objects {
			w.numbers[old] = i
		}
	}
	at, known := w.numbers[v]
	if !known {
		w.numbers[v] = len(w.numbers)
	}
	return at, known
}

func (w *writer) value(v value.Value, depth int) {
	if v.Tag() == value.TagBoxed {
		v = w.m.Intern(v)
	}
	if !w.m.IsTemporary(v) {
		// A snapshot's length is charged as work, so it must not depend on the order in which texts were met.
		if v.IsAtom() && uint32(v) < 32 && (v.Tag() != value.TagText || w.m.IsBaseText(v)) {
			w.bytes = append(w.bytes, byte(v.Tag()<<5|uint32(v)))
		} else {
			w.bytes = append(w.bytes, bitsFollow)
			w.number(uint64(v))
		}
		return
	}
	if at, known := w.seen(v); known {
		w.bytes = append(w.bytes, objectAgain)
		w.number(uint64(at))
		return
	}
	if depth > value.MaxDepth {
		w.tooDeep = true
		return
	}
	o := w.m.Object(v)
	w.bytes = append(w.bytes, objectFollows, byte(v.Tag()))
	w.number(uint64(len(o.Items)))
	if v.Tag() == value.TagFunction {
		w.number(uint64(o.Routine))
	} else {
		w.number(uint64(o.Iterating))
	}
	for _, item := range o.Items {
		w.value(item, depth+1)
	}
}

// reader undoes a writer.
type reader struct {
	m       *vm.Machine
	rest    string
	place   byte
	ofStep  bool
	objects []value.Value
}

func (r *reader) open(state string) {
	r.rest, r.objects = state, r.objects[:0]
	head := r.byte()
	r.place, r.ofStep = head&^ofStepFlag, head&ofStepFlag != 0
	r.byte() // the step, which the State has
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
		n |= uint64(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
}

func (r *reader) value() value.Value {
	switch b := r.byte(); b {
	case bitsFollow:
		return value.Value(r.number())
	case objectAgain:
		return r.objects[r.number()]
	case objectFollows:
		v, o := r.m.Alloc(uint32(r.byte()))
		r.objects = append(r.objects, v)
		n := r.number()
		if v.Tag() == value.TagFunction {
			o.Routine = int32(r.number())
		} else {
			o.Iterating = int32(r.number())
		}
		for range n {
			item := r.value()
			o.Items = append(o.Items, item)
		}
		return v
	default:
		return value.Tagged(uint32(b>>5), int32(b&31))
	}
}

// readFrames pushes a snapshot's frames, the first of them called from an
// instruction or from -1, and returns where the innermost has got to.
func (r *reader) readFrames(from int32) (pc int32) {
	m := r.m
	pc = from
	for left := r.number(); left > 0; left-- {
		routine := int32(r.number())
		m.Push(routine, pc)
		pc = int32(r.number())
		live := m.Infos[pc].After
		if left == 1 && r.place == atStart {
			live = m.Routines[routine].AtEntry
		} else if left == 1 && r.place == atRoll {
			live = m.Infos[pc].Before
		}
		for _, reg := range live {
			m.Regs[reg.Register] = r.value()
		}
	}
	return pc
}

// readEffects adds a snapshot's effects to those in hand.
func (r *reader) readEffects() {
	merge := len(r.m.Effects) > 0
	for range r.number() {
		e := engine.Effect{Kind: engine.EffectKind(r.byte()), Fighter: int32(r.number())}
		e.Slot, e.Amount = int32(r.number()), r.number()
		if merge {
			r.m.Effects.Add(e)
		} else {
			r.m.Effects = append(r.m.Effects, e)
		}
	}
}
