package vm

import (
	"math"
	"math/bits"

	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/value"
)

// run is the hot loop. Each case either finishes its instruction and
// continues, or breaks to leave it, untouched, to the fallback.
func (m *Machine) run(entry int32) error {
	first, r := &m.Instrs[0], m.Regs
	_ = r[0]
	for in := instrAt(first, entry); ; in = instrAt(in, 1) {
		form := in.Form
	choose:
		switch form {
		case code.NoForm:
			panic("no such instruction")
		case code.Halt:
			return nil
		case code.Move:
			r[in.A] = r[in.B]
			continue
		case code.Jump:
			in = justBefore(first, in.N)
			continue
		case code.Loop:
			if m.fuel < 0 {
				break
			}
			m.fuel -= int(in.M)
			in = justBefore(first, in.N)
			continue
		case code.If:
			if v := r[in.B]; v.Tag() <= value.TagConstant {
				if isTrue(v) {
					in = justBefore(first, in.N)
				}
				continue
			}
		case code.CellThenUnless:
			if !m.readCell(r, in) {
				break
			}
			in = instrAt(in, 1)
			fallthrough
		case code.Unless:
			if v := r[in.B]; v.Tag() <= value.TagConstant {
				if !isTrue(v) {
					in = justBefore(first, in.N)
				}
				continue
			} else if v.IsSequence() {
				if len(m.Items(v)) == 0 {
					in = justBefore(first, in.N)
				}
				continue
			}
		case code.CellThenIfLess:
			if !m.readCell(r, in) {
				break
			}
			in = instrAt(in, 1)
			fallthrough
		case code.IfLess:
			if x, y := r[in.B], r[in.C]; (x | y).Tag() == value.TagInt {
				if x.Int() < y.Int() {
					in = justBefore(first, in.N)
				}
				continue
			} else if a, b, ok := floats(x, y); ok {
				if a < b {
					in = justBefore(first, in.N)
				}
				continue
			}
		case code.CellThenIfAtMost:
			if !m.readCell(r, in) {
				break
			}
			in = instrAt(in, 1)
			fallthrough
		case code.IfAtMost:
			if x, y := r[in.B], r[in.C]; (x | y).Tag() == value.TagInt {
				if x.Int() <= y.Int() {
					in = justBefore(first, in.N)
				}
				continue
			} else if a, b, ok := floats(x, y); ok {
				if a <= b {
					in = justBefore(first, in.N)
				}
				continue
			}
		case code.IfEqual:
			if x, y := r[in.B], r[in.C]; x == y {
				in = justBefore(first, in.N)
				continue
			} else if max(x, y).IsAtom() {
				continue
			}
		case code.IfUnequal:
			if x, y := r[in.B], r[in.C]; x == y {
				continue
			} else if max(x, y).IsAtom() {
				in = justBefore(first, in.N)
				continue
			}
		case code.Tree:
			t := m.trees[pcOf(first, in)]
			if m.follow(t) {
				return nil
			}
			form = t.form
			goto choose
		case code.Switch:
			if t := &m.Switches[in.M]; r[t.Of].Tag() == value.TagInt {
				in = justBefore(first, t.For(r[t.Of].Int()))
				continue
			}
		case code.DieThenSwitch:
			face := m.die(in.N)
			r[in.A] = face
			in = justBefore(first, m.Switches[instrAt(in, 1).M].For(face.Int()))
			continue
		case code.RollThenSwitch:
			if d := m.drawnDice(r[in.B]); d != nil {
				total := d.Draw(m.Env.Random.Uint64())
				r[in.A] = value.Int(total)
				in = justBefore(first, m.Switches[instrAt(in, 1).M].For(total))
				continue
			}
		case code.DieThenAdd:
			r[in.A] = m.die(in.N)
			in = instrAt(in, 1)
			if add(r, in) {
				continue
			}
		case code.CellThenAdd:
			if !m.readCell(r, in) {
				break
			}
			in = instrAt(in, 1)
			fallthrough
		case code.Add:
			if add(r, in) {
				continue
			} else if a, b, ok := floats(r[in.B], r[in.C]); ok && (r[in.B] | r[in.C]).IsFloat() {
				r[in.A] = value.Float(a + b)
				continue
			}
		case code.CellThenSubtract:
			if !m.readCell(r, in) {
				break
			}
			in = instrAt(in, 1)
			fallthrough
		case code.Subtract:
			x, y := r[in.B], r[in.C]
			if n := int64(x.Int()) - int64(y.Int()); (x|y).Tag() == value.TagInt && value.Fits(n) {
				r[in.A] = value.Int(int32(n))
				continue
			}
		case code.Multiply:
			x, y := r[in.B], r[in.C]
			if n := int64(x.Int()) * int64(y.Int()); (x|y).Tag() == value.TagInt && value.Fits(n) {
				r[in.A] = value.Int(int32(n))
				continue
			} else if a, b, ok := floats(x, y); ok && (x | y).IsFloat() {
				r[in.A] = value.Float(a * b)
				continue
			}
		case code.Binary:
			if a, b, ok := floats(r[in.B], r[in.C]); ok && b != 0 && in.N == int32(syntax.SLASH) {
				r[in.A] = value.Float(a / b)
				continue
			}
		case code.FloorDivide:
			if x, y := r[in.B], r[in.C]; (x|y).Tag() == value.TagInt && y.Int() > 0 {
				r[in.A] = value.Int(x.Int()/y.Int() + x.Int()%y.Int()>>31) // one less if the remainder is negative
				continue
			}
		case code.Remainder:
			if x, y := r[in.B], r[in.C]; (x|y).Tag() == value.TagInt && y.Int() > 0 {
				rest := x.Int() % y.Int()
				r[in.A] = value.Int(rest + y.Int()&(rest>>31)) // never negative
				continue
			}
		case code.Unary:
			if x := r[in.B]; in.N == int32(syntax.MINUS) && x.Tag() == value.TagInt && x.Int() != math.MinInt32 {
				r[in.A] = value.Int(-x.Int())
				continue
			}
		case code.Min:
			if x, y := r[in.B], r[in.C]; (x | y).Tag() == value.TagInt {
				r[in.A] = value.Int(min(x.Int(), y.Int()))
				continue
			}
		case code.Max:
			if x, y := r[in.B], r[in.C]; (x | y).Tag() == value.TagInt {
				r[in.A] = value.Int(max(x.Int(), y.Int()))
				continue
			}
		case code.Abs:
			if x := r[in.B]; x.Tag() == value.TagInt && x.Int() != math.MinInt32 {
				r[in.A] = value.Int(max(x.Int(), -x.Int()))
				continue
			}
		case code.Index:
			if x := r[in.B]; x.IsSequence() {
				if items, i := m.Items(x), r[in.C]; i < Value(len(items)) {
					r[in.A] = items[i]
					continue
				}
			} else if x.Tag() == value.TagDict {
				o, key := m.OnHeap(x), r[in.C]
				entry := o.Guess(key)
				if entry < 0 && o.Index == nil && key.Tag() <= value.TagText {
					entry = o.Search(key)
				}
				if entry >= 0 {
					r[in.A] = o.Items[entry+value.EntryValue]
					continue
				}
			}
		case code.Put, code.SetIndex:
			if x, key := r[in.A], r[in.B]; x.Tag() == value.TagDict && key.Tag() <= value.TagText {
				if o := m.OnHeap(x); len(o.Items) < value.SmallDict*value.EntrySize && o.Index == nil && o.IsMutable() {
					if entry := o.Search(key); entry < 0 {
						o.Items = append(o.Items, key, key, r[in.C])
						continue
					} else if in.N == 0 {
						o.Items[entry+value.EntryValue] = r[in.C]
						continue
					}
				}
			}
		case code.Unpack:
			if x := r[in.B]; x.IsSequence() {
				if items := m.Items(x); len(items) == int(in.N) {
					for i, item := range items {
						r[in.A+code.Register(i)] = item
					}
					continue
				}
			}
		case code.Tuple:
			if m.fuel >= 0 {
				r[in.A] = m.gather(value.TagTuple, m.Arguments[in.M:][:in.C])
				continue
			}
		case code.AddTo:
			x, y := r[in.A], r[in.B]
			if n := int64(x.Int()) + int64(y.Int()); (x|y).Tag() == value.TagInt && value.Fits(n) {
				r[in.A] = value.Int(int32(n))
				continue
			}
		case code.Native:
			if m.fuel >= 0 && m.callNative(in) {
				continue
			}
		case code.Get:
			if x, key := r[in.B], r[in.C]; x.Tag() == value.TagDict && m.OnHeap(x).IsSmallFor(key) {
				o, v := m.OnHeap(x), r[in.Second()]
				if entry := o.Search(key); entry >= 0 {
					v = o.Items[entry+value.EntryValue]
				}
				r[in.A] = v
				continue
			}
		case code.PointsAt:
			if f, pool := r[in.B], m.pools.of(r[in.C]); f.Tag() == m.healthTag && pool > 0 && m.hasPointsAt {
				r[in.A] = value.Int(m.State.Health[f.Int()].Points[pool])
				continue
			}
		case code.HurtAt:
			f, amount, pool := r[in.C], r[in.Second()], m.pools.of(r[in.Third()])
			if f.Tag() == m.healthTag && pool >= 0 && amount <= schema.MaxNumber &&
				(amount == 0 || m.State.HurtAt(f.Int(), pool, amount.Int(), schema.MaxNumber)) {
				r[in.A] = value.None
				continue
			}
		case code.CountText:
			if event := m.eventTexts.of(r[in.C]); event >= 0 && m.countFor >= 0 {
				m.State.Count(m.countFor, event, 1)
				r[in.A] = value.None
				continue
			}
		case code.Length:
			if x := r[in.B]; x.IsSequence() {
				r[in.A] = Value(len(m.Items(x)))
				continue
			}
		case code.List, code.Dict:
			if m.fuel >= 0 {
				m.fuel -= objectCost
				r[in.A], _ = m.Alloc(uint32(in.N))
				continue
			}
		case code.Filled:
			if m.fuel >= 0 {
				r[in.A] = m.sequence(uint32(in.N), m.Items(r[in.B]))
				continue
			}
		case code.Append:
			o := m.OnHeap(r[in.A])
			o.Items = append(o.Items, r[in.B])
			continue

		case code.RangeStart:
			if from, to := r[in.B], r[in.C]; (from|to).Tag() == value.TagInt && int64(to.Int())-int64(from.Int()) <= maxRange {
				r[in.A], r[in.A+1] = from, to
				in = justBefore(first, in.N)
				continue
			}
		case code.RangeStartThenNext:
			from, to := r[in.B], r[in.C]
			if (from|to).Tag() != value.TagInt || int64(to.Int())-int64(from.Int()) > maxRange {
				break
			}
			r[in.A], r[in.A+1] = from, to
			in = instrAt(in, 1)
			fallthrough
		case code.RangeNext:
			if i := r[in.B]; i.Int() >= r[in.B+1].Int() {
				continue
			} else if m.fuel >= 0 {
				r[in.A], r[in.B] = i, value.Int(i.Int()+1)
				m.fuel -= int(in.M)
				in = justBefore(first, in.N)
				continue
			}
		case code.Iterate:
			if x := r[in.B]; x.IsSequence() {
				if o := m.Object(x); !o.Frozen {
					o.Iterating++
				}
				r[in.A], r[in.A+1] = x, 0
				r[in.A+2] = x
				in = justBefore(first, in.N)
				continue
			}
		case code.NextFallen: // the last turn is always taken, so that the registers are left as they would be
			items, i := m.Items(r[in.B]), r[in.B+1]
			for i+1 < Value(len(items)) && items[i].Tag() == m.healthTag && m.State.Health[items[i].Int()].Standing {
				i++
			}
			m.fuel -= int(i - r[in.B+1])
			r[in.B+1] = i
			fallthrough
		case code.Next:
			if items, i := m.Items(r[in.B]), r[in.B+1]; i >= Value(len(items)) {
				continue
			} else if m.fuel >= 0 {
				r[in.A], r[in.B+1] = items[i], i+1
				m.fuel -= int(in.M)
				in = justBefore(first, in.N)
				continue
			}
		case code.NextPair:
			if items, i := m.Items(r[in.B]), r[in.B+1]; i >= Value(len(items)) {
				continue
			} else if m.fuel >= 0 {
				x := items[i]
				r[in.A], r[in.B+1] = x, i+1
				m.fuel -= int(in.M)
				if in = instrAt(first, in.N); x.IsSequence() {
					if pair := m.Items(x); len(pair) == 2 {
						r[in.A], r[in.A+1] = pair[0], pair[1]
						continue
					}
				}
			}
		case code.Iterated:
			if o := m.Object(r[in.B]); !o.Frozen {
				o.Iterating--
			}
			continue
		case code.Prefer:
			if key, best := r[in.C], r[in.A+1]; (key | best).Tag() == value.TagInt {
				item := r[in.A]
				if (int64(key.Int())-int64(best.Int()))*int64(in.N) < 0 {
					item, best = r[in.B], key
				}
				r[in.A], r[in.A+1] = item, best
				continue
			} else if best == value.Unbound {
				r[in.A], r[in.A+1] = r[in.B], key
				continue
			}
		case code.Preferred:
			if v := r[in.B]; v != value.Unbound {
				r[in.A] = v
				continue
			}
		case code.Recall:
			if m.recall(pcOf(first, in)) {
				in = justBefore(first, in.N)
			}
			continue
		case code.Remember:
			m.remember(r[in.B], r[in.C])
			r[in.A] = r[in.B]
			continue

		case code.Call:
			if m.active[in.N] != 0 || m.fuel < 0 || m.mode == Listing {
				break
			}
			callee := &m.Routines[in.N]
			for i, arg := range m.Arguments[in.M:][:in.C] {
				r[callee.Base+code.Register(i)] = r[arg]
			}
			m.active[in.N] = 1
			m.frames = append(m.frames, frame{from: pcOf(first, in), routine: in.N})
			m.fuel -= int(callee.Cost)
			in = justBefore(first, callee.Entry)
			continue
		case code.Finish:
			r[code.Result] = r[in.B]
			return nil
		case code.Return:
			last := len(m.frames) - 1
			f := m.frames[last]
			if f.flags > outermost {
				break
			}
			m.frames, m.active[f.routine] = m.frames[:last], 0
			if f.flags == outermost {
				r[code.Result] = r[in.B]
				return nil
			}
			call := instrAt(first, f.from)
			r[call.A] = r[in.B]
			in = call
			continue

		case code.Cell:
			if m.readCell(r, in) {
				continue
			}
		case code.Shared:
			if r[in.B].Tag() == m.fighterTag {
				r[in.A] = Value(m.shared[in.N])
				continue
			}
		case code.SetShared:
			if v := r[in.C]; r[in.B].Tag() == m.fighterTag && v.Tag() <= value.TagText {
				m.shared[in.N] = uint64(v)
				continue
			}
		case code.Round:
			if m.direct {
				r[in.A] = value.Int(m.State.Round())
				continue
			}
		case code.Field:
			if w := r[in.B]; w.Tag() == m.weaponTag {
				r[in.A] = Value(m.cells[int(w.Int())*m.stride+int(in.N)])
				continue
			}
		case code.Weapon:
			if f := r[in.B]; f.Tag() == value.TagFighter {
				r[in.A] = value.Tagged(value.TagWeapon, f.Int())
				continue
			}
		case code.HPLeft:
			if f := r[in.B]; f.Tag() == m.healthTag {
				r[in.A] = value.Int(m.State.Health[f.Int()].Points[0])
				continue
			}
		case code.Standing:
			if f := r[in.B]; f.Tag() == m.healthTag {
				r[in.A] = value.Bool(m.State.Health[f.Int()].Standing)
				continue
			}
		case code.StandingThenIf:
			if f := r[in.B]; f.Tag() == m.healthTag {
				standing := m.State.Health[f.Int()].Standing
				r[in.A] = value.Bool(standing)
				in = instrAt(in, 1)
				if standing {
					in = justBefore(first, in.N)
				}
				continue
			}
		case code.StandingThenUnless:
			if f := r[in.B]; f.Tag() == m.healthTag {
				standing := m.State.Health[f.Int()].Standing
				r[in.A] = value.Bool(standing)
				in = instrAt(in, 1)
				if !standing {
					in = justBefore(first, in.N)
				}
				continue
			}
		case code.Foes:
			if f := r[in.B]; f.Tag() == m.healthTag && m.fuel >= 0 {
				r[in.A] = m.fighterList(m.State.Standing(1-m.State.Fighters[f.Int()].Side), -1)
				continue
			}
		case code.Roster:
			if f := r[in.B]; f.Tag() == m.healthTag {
				side := m.State.Fighters[f.Int()].Side
				version := m.State.Versions[(1-side)&1]
				if in.N != 0 && m.State.HasEndings {
					version = m.State.Versions[side&1]
				} else if in.N != 0 {
					version = int64(m.State.TeamOf(side).From)
				}
				if v := &m.rosters[in.N&1][side&1]; v.version == version || m.updateRoster(v, in.N, side, version) {
					r[in.A] = v.list
					continue
				}
			}
		case code.ByPoints:
			if x := r[in.B]; x.IsSequence() {
				// The place in the list goes in the low bits, so that the first of equals wins.
				items, health, best := m.Items(x), m.State.Health, int64(math.MaxInt64)
				for i, f := range items {
					if f.Tag() != m.healthTag {
						best = math.MaxInt64
						break
					}
					best = min(best, int64(health[f.Int()].Points[0]*in.M)<<32|int64(i))
				}
				if best != math.MaxInt64 {
					r[in.A] = items[uint32(best)]
					in = justBefore(first, in.N)
					m.fuel -= len(items)
				}
			}
			continue
		case code.Option:
			if m.direct {
				r[in.A] = m.options[in.N]
				continue
			}
		case code.SetMark:
			if f, v := r[in.B], r[in.C]; f.Tag() == m.fighterTag && v.Tag() <= value.TagText {
				m.cells[int(f.Int())*m.stride+int(in.N)] = uint64(v)
				continue
			}
		case code.Die:
			if m.direct {
				r[in.A] = m.die(in.N)
				continue
			}
		case code.Roll:
			if d := m.drawnDice(r[in.B]); d != nil {
				r[in.A] = value.Int(d.Draw(m.Env.Random.Uint64()))
				continue
			}
		case code.RollThenAdd:
			if d := m.drawnDice(r[in.B]); d != nil {
				r[in.A] = value.Int(d.Draw(m.Env.Random.Uint64()))
				in = instrAt(in, 1)
				if add(r, in) {
					continue
				}
			}
		case code.Pick:
			if x := r[in.B]; m.direct && x.IsSequence() {
				if items := m.Items(x); len(items) > 0 {
					at, _ := bits.Mul64(m.Env.Random.Uint64(), uint64(len(items)))
					r[in.A] = items[at]
					continue
				}
			}
		case code.CountAttack:
			m.State.Attacks(m.side)
			fallthrough
		case code.CountMine:
			m.State.CountOfKind(m.kind, in.N, int64(in.M))
			for instrAt(in, 1).Form == code.CountMine { // they come in runs
				in = instrAt(in, 1)
				m.State.CountOfKind(m.kind, in.N, int64(in.M))
			}
			continue
		case code.Count:
			who, times := m.countFor, r[in.C]
			if f := r[in.B]; f.Tag() == m.fighterTag {
				who = f.Int()
			} else if f != value.None {
				break
			}
			if who >= 0 && times <= schema.MaxNumber {
				m.State.Count(who, in.N, int64(times))
				r[in.A] = value.None
				continue
			}
		case code.Hurt:
			f, amount := r[in.B], r[in.C]
			if f.Tag() != m.healthTag || amount.Tag() != value.TagInt || amount.Int() < -schema.MaxNumber {
				break
			}
			if amount.Int() <= 0 || m.State.Hurt(f.Int(), amount.Int(), schema.MaxNumber) {
				r[in.A] = value.None
				continue
			}
		case code.Print:
			if m.Env.Notes == nil {
				r[in.A] = value.None
				continue
			}
		}
		pc, err := m.fallback(pcOf(first, in))
		if err != nil {
			return err
		}
		in = justBefore(first, pc)
	}
}
