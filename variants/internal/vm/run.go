package vm

import (
	"math"
	"math/bits"
	"unsafe"

	"riposte/variants/internal/schema"
)

// The hot loop holds its place as a pointer, which saves a quarter of its time.
// That is safe as the compiler alone makes jumps, and the code starts and ends with a spare opHalt.

func at(code *instr, pc int32) *instr {
	return (*instr)(unsafe.Add(unsafe.Pointer(code), int(pc)*int(unsafe.Sizeof(*code))))
}

// before is where a jump goes, since the loop then steps on.
func before(code *instr, pc int32) *instr { return at(at(code, pc), -1) }

func place(code, in *instr) int32 {
	return int32((uintptr(unsafe.Pointer(in)) - uintptr(unsafe.Pointer(code))) / unsafe.Sizeof(*code))
}

// run is the hot loop. Each case either finishes its instruction and
// continues, or breaks to leave it, untouched, to slow.
func (m *Machine) run(entry int32) error {
	code, r := &m.instrs[0], m.regs
	_ = r[0]
	for in := at(code, entry); ; in = at(in, 1) {
		switch in.form {
		case opHalt:
			return nil
		case opMove:
			r[in.a] = r[in.b]
			continue
		case opJump:
			in = before(code, in.n)
			continue
		case opLoop:
			if m.fuel < 0 {
				break
			}
			m.fuel -= int(in.cost)
			in = before(code, in.n)
			continue
		case opIf:
			if v := r[in.b]; v.tag() <= tagConstant {
				if v == trueValue || v-1 < 1<<32-1 {
					in = before(code, in.n)
				}
				continue
			}
		case formCellUnless:
			if !m.readCell(r, in) {
				break
			}
			in = at(in, 1)
			fallthrough
		case opUnless:
			if v := r[in.b]; v.tag() <= tagConstant {
				if v != trueValue && v-1 >= 1<<32-1 {
					in = before(code, in.n)
				}
				continue
			} else if v.tag() == tagList {
				if len(m.items(v)) == 0 {
					in = before(code, in.n)
				}
				continue
			}
		case formCellIfLess:
			if !m.readCell(r, in) {
				break
			}
			in = at(in, 1)
			fallthrough
		case opIfLess:
			if x, y := r[in.b], r[in.c]; (x | y).tag() == tagInt {
				if x.int() < y.int() {
					in = before(code, in.n)
				}
				continue
			}
		case formCellIfAtMost:
			if !m.readCell(r, in) {
				break
			}
			in = at(in, 1)
			fallthrough
		case opIfAtMost:
			if x, y := r[in.b], r[in.c]; (x | y).tag() == tagInt {
				if x.int() <= y.int() {
					in = before(code, in.n)
				}
				continue
			}
		case opIfEqual:
			if x, y := r[in.b], r[in.c]; x == y {
				in = before(code, in.n)
				continue
			} else if max(x, y).isAtom() {
				continue
			}
		case opIfUnequal:
			if x, y := r[in.b], r[in.c]; x == y {
				continue
			} else if max(x, y).isAtom() {
				in = before(code, in.n)
				continue
			}
		case formDieAdd:
			r[in.a] = m.die(in.n)
			if in = at(in, 1); add(r, in) {
				continue
			}
		case formCellAdd:
			if !m.readCell(r, in) {
				break
			}
			in = at(in, 1)
			fallthrough
		case opAdd:
			if add(r, in) {
				continue
			}
		case formCellSubtract:
			if !m.readCell(r, in) {
				break
			}
			in = at(in, 1)
			fallthrough
		case opSubtract:
			x, y := r[in.b], r[in.c]
			if n := int64(x.int()) - int64(y.int()); (x|y).tag() == tagInt && fits(n) {
				r[in.a] = smallInt(int32(n))
				continue
			}
		case opMultiply:
			x, y := r[in.b], r[in.c]
			if n := int64(x.int()) * int64(y.int()); (x|y).tag() == tagInt && fits(n) {
				r[in.a] = smallInt(int32(n))
				continue
			}
		case opFloorDivide:
			if x, y := r[in.b], r[in.c]; (x|y).tag() == tagInt && y.int() > 0 {
				r[in.a] = smallInt(x.int()/y.int() + x.int()%y.int()>>31)
				continue
			}
		case opRemainder:
			if x, y := r[in.b], r[in.c]; (x|y).tag() == tagInt && y.int() > 0 {
				rest := x.int() % y.int()
				r[in.a] = smallInt(rest + y.int()&(rest>>31))
				continue
			}
		case opMin:
			if x, y := r[in.b], r[in.c]; (x | y).tag() == tagInt {
				r[in.a] = smallInt(min(x.int(), y.int()))
				continue
			}
		case opMax:
			if x, y := r[in.b], r[in.c]; (x | y).tag() == tagInt {
				r[in.a] = smallInt(max(x.int(), y.int()))
				continue
			}
		case opIndex:
			if x := r[in.b]; x.isSequence() {
				if items, i := m.items(x), r[in.c]; i < Value(len(items)) {
					r[in.a] = items[i]
					continue
				}
			} else if x.tag() == tagDict {
				if o := m.heap[x.int()]; o.index == nil && r[in.c].tag() <= tagText {
					if entry := o.search(r[in.c]); entry >= 0 {
						r[in.a] = o.items[entry+entryValue]
						continue
					}
				}
			}
		case opPut, opSetIndex:
			if x, key := r[in.a], r[in.b]; x.tag() == tagDict && key.tag() <= tagText {
				if o := m.heap[x.int()]; len(o.items) < smallTable*entrySize && o.index == nil && o.isMutable() {
					if entry := o.search(key); entry < 0 {
						o.items = append(o.items, key, key, r[in.c])
						continue
					} else if in.n == 0 {
						o.items[entry+entryValue] = r[in.c]
						continue
					}
				}
			}
		case opUnpack:
			if x := r[in.b]; x.isSequence() {
				if items := m.items(x); len(items) == int(in.n) {
					for i, item := range items {
						r[in.a+register(i)] = item
					}
					continue
				}
			}
		case opTuple:
			if m.fuel >= 0 {
				r[in.a] = m.gather(tagTuple, m.arguments[in.cost:][:in.c])
				continue
			}
		case opAddTo:
			x, y := r[in.a], r[in.b]
			if n := int64(x.int()) + int64(y.int()); (x|y).tag() == tagInt && fits(n) {
				r[in.a] = smallInt(int32(n))
				continue
			}
		case opNative:
			if m.fuel >= 0 && m.callNative(in) {
				continue
			}
		case opLength:
			if x := r[in.b]; x.isSequence() {
				r[in.a] = Value(len(m.items(x)))
				continue
			}
		case opList, opDict:
			if m.fuel >= 0 {
				m.fuel -= objectSteps
				r[in.a], _ = m.alloc(uint32(in.n))
				continue
			}
		case opAppend:
			o := m.heap[r[in.a].int()]
			o.items = append(o.items, r[in.b])
			continue

		case opRangeStart:
			if from, to := r[in.b], r[in.c]; (from|to).tag() == tagInt && int64(to.int())-int64(from.int()) <= maxRange {
				r[in.a], r[in.a+1] = from, to
				in = before(code, in.n)
				continue
			}
		case formRangeEnter:
			if from, to := r[in.b], r[in.c]; from < to && to <= maxRange {
				r[in.a], r[in.a+1], r[at(code, in.n).a] = from+1, to, from
				continue
			} else if (from|to).tag() == tagInt && int64(to.int())-int64(from.int()) <= maxRange {
				r[in.a], r[in.a+1] = from, to
				in = before(code, in.n)
				continue
			}
		case opRangeNext:
			if i := r[in.b]; i.int() >= r[in.b+1].int() {
				continue
			} else if m.fuel >= 0 {
				r[in.a], r[in.b] = i, smallInt(i.int()+1)
				m.fuel, in = m.fuel-int(in.cost), before(code, in.n)
				continue
			}
		case opIterate:
			if x := r[in.b]; x.isSequence() {
				if o := m.object(x); !o.frozen {
					o.iterating++
				}
				r[in.a], r[in.a+1], r[in.a+2] = x, 0, x
				in = before(code, in.n)
				continue
			}
		case opNext:
			if items, i := m.items(r[in.b]), r[in.b+1]; i >= Value(len(items)) {
				continue
			} else if m.fuel >= 0 {
				r[in.a], r[in.b+1] = items[i], i+1
				m.fuel, in = m.fuel-int(in.cost), before(code, in.n)
				continue
			}
		case opIterated:
			if o := m.object(r[in.b]); !o.frozen {
				o.iterating--
			}
			continue
		case opPrefer:
			if key, best := r[in.c], r[in.a+1]; (key | best).tag() == tagInt {
				item := r[in.a]
				if (int64(key.int())-int64(best.int()))*int64(in.n) < 0 {
					item, best = r[in.b], key
				}
				r[in.a], r[in.a+1] = item, best
				continue
			} else if best == unbound {
				r[in.a], r[in.a+1] = r[in.b], key
				continue
			}
		case opPreferred:
			if v := r[in.b]; v != unbound {
				r[in.a] = v
				continue
			}

		case opCall:
			if m.active[in.n] != 0 || m.fuel < 0 || m.mode == Listing {
				break
			}
			callee := &m.routines[in.n]
			for i, arg := range m.arguments[in.cost:][:in.c] {
				r[callee.base+register(i)] = r[arg]
			}
			m.active[in.n] = 1
			m.frames = append(m.frames, frame{from: place(code, in), routine: in.n})
			m.fuel -= int(callee.cost)
			in = before(code, callee.entry)
			continue
		case formFinish:
			r[resultRegister] = r[in.b]
			return nil
		case opReturn:
			last := len(m.frames) - 1
			f := m.frames[last]
			if f.special > outermost {
				break
			}
			m.frames, m.active[f.routine] = m.frames[:last], 0
			if f.special == outermost {
				r[resultRegister] = r[in.b]
				return nil
			}
			call := at(code, f.from)
			r[call.a], in = r[in.b], call
			continue

		case opCell:
			if m.readCell(r, in) {
				continue
			}
		case opField:
			if w := r[in.b]; w.tag() == m.weaponTag {
				r[in.a] = Value(m.cells[int(w.int())*m.stride+int(in.n)])
				continue
			}
		case opWeapon:
			if f := r[in.b]; f.tag() == tagFighter {
				r[in.a] = tagged(tagWeapon, f.int())
				continue
			}
		case opHPLeft:
			if f := r[in.b]; f.tag() == m.healthTag {
				r[in.a] = smallInt(m.State.Health[f.int()].Points[0])
				continue
			}
		case opStanding:
			if f := r[in.b]; f.tag() == m.healthTag {
				r[in.a] = boolValue(m.State.Health[f.int()].Standing)
				continue
			}
		case formStandingUnless:
			if f := r[in.b]; f.tag() == m.healthTag {
				standing := m.State.Health[f.int()].Standing
				r[in.a] = boolValue(standing)
				if in = at(in, 1); !standing {
					in = before(code, in.n)
				}
				continue
			}
		case opFoes:
			if f := r[in.b]; f.tag() == m.healthTag && m.fuel >= 0 {
				r[in.a] = m.fighterList(m.State.Standing(1 - m.State.Fighters[f.int()].Side))
				continue
			}
		case opView:
			if f := r[in.b]; f.tag() == m.healthTag {
				side := m.State.Fighters[f.int()].Side
				version := m.State.Versions[(1-side)&1]
				if in.n != 0 {
					version = int64(m.State.TeamOf(side).From)
				}
				if v := &m.views[in.n&1][side&1]; v.version == version || m.renew(v, in.n, side, version) {
					r[in.a] = v.list
					continue
				}
			}
		case opByPoints:
			if x := r[in.b]; x.isSequence() {
				// The place in the list goes in the low bits, so that the first of equals wins.
				items, health, best := m.items(x), m.State.Health, int64(math.MaxInt64)
				for i, f := range items {
					if f.tag() != m.healthTag {
						best = math.MaxInt64
						break
					}
					best = min(best, int64(health[f.int()].Points[0]*in.cost)<<32|int64(i))
				}
				if best != math.MaxInt64 {
					r[in.a] = items[uint32(best)]
					in = before(code, in.n)
					m.fuel -= len(items)
				}
			}
			continue
		case opOption:
			if m.direct {
				r[in.a] = m.options[in.n]
				continue
			}
		case opSetMark:
			if f, v := r[in.b], r[in.c]; f.tag() == m.fighterTag && v.tag() <= tagText {
				m.cells[int(f.int())*m.stride+int(in.n)] = uint64(v)
				continue
			}
		case opDie:
			if m.direct {
				r[in.a] = m.die(in.n)
				continue
			}
		case opRoll:
			if text := uint64(r[in.b] - tagText<<32); m.direct && text < uint64(len(m.dice)) {
				if d := m.dice[text]; d != nil && d.Drawn() {
					r[in.a] = smallInt(d.Draw(m.Env.Random.Uint64()))
					continue
				}
			}
		case opPick:
			if x := r[in.b]; m.direct && x.isSequence() {
				if items := m.items(x); len(items) > 0 {
					at, _ := bits.Mul64(m.Env.Random.Uint64(), uint64(len(items)))
					r[in.a] = items[at]
					continue
				}
			}
		case formCountOnce:
			if m.counter >= 0 {
				m.State.Count(m.counter, in.n, 1)
				r[in.a] = none
				continue
			}
		case opCount:
			who, times := m.counter, r[in.c]
			if f := r[in.b]; f.tag() == m.fighterTag {
				who = f.int()
			} else if f != none {
				break
			}
			if who >= 0 && times <= schema.MaxNumber {
				m.State.Count(who, in.n, int64(times))
				r[in.a] = none
				continue
			}
		case opHurt:
			f, amount := r[in.b], r[in.c]
			if f.tag() != m.healthTag || amount.tag() != tagInt || amount.int() < -schema.MaxNumber {
				break
			}
			if amount.int() > 0 {
				if m.State.Lost(f.int())+int64(amount) > schema.MaxNumber {
					break
				}
				m.State.Hurt(f.int(), amount.int())
			}
			r[in.a] = none
			continue
		case opPrint:
			if m.Env.Notes == nil {
				r[in.a] = none
				continue
			}
		}
		pc, err := m.slow(place(code, in))
		if err != nil {
			return err
		}
		in = before(code, pc)
	}
}

// These are small enough to be compiled into the loop.

func (m *Machine) readCell(r *[registers]Value, in *instr) bool {
	f := r[in.b]
	if f.tag() != m.fighterTag {
		return false
	}
	r[in.a] = Value(m.cells[int(f.int())*m.stride+int(in.n)])
	return true
}

func add(r *[registers]Value, in *instr) bool {
	x, y := r[in.b], r[in.c]
	n := int64(int32(x)) + int64(int32(y))
	if (x|y)>>32 != tagInt || n != int64(int32(n)) {
		return false
	}
	r[in.a] = Value(uint32(n))
	return true
}

func (m *Machine) die(sides int32) Value {
	face, _ := bits.Mul64(m.Env.Random.Uint64(), uint64(sides))
	return Value(face + 1)
}
