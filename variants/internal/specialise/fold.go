package specialise

import (
	"slices"
	"strings"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// This file works out what one instruction comes to. The machine itself
// takes those whose operands are known, so that no sum is done in two ways.

// The built-ins of lists, and the methods, that change nothing. All the methods of text are so too.
var (
	listBuiltins   = strings.Fields("all any bool enumerate list reversed sorted sum tuple zip")
	lookingMethods = strings.Fields("get index items keys values")
)

// next returns where a jump or a branch is sure to go.
func (c *copier) next(pc int32, known facts) (next int32, isSure bool) {
	switch in := &c.m.Instrs[pc]; in.Op {
	case code.Jump:
		return in.N, true
	case code.If, code.Unless, code.IfLess, code.IfAtMost, code.IfEqual, code.IfUnequal, code.IfBinary:
		b, other := c.fact(known, in.B), c.fact(known, in.C)
		isWord := func(fact value.Value) bool { return fact.Tag() == value.TagText || fact == value.None }
		if neverEqual := b == isWhole && isWord(other) || other == isWhole && isWord(b); neverEqual && in.Op == code.IfEqual {
			return pc + 1, true
		} else if neverEqual && in.Op == code.IfUnequal {
			return in.N, true
		}
		if c.load(pc, known) {
			isSure = c.m.Try(pc, func(after int32) { next = after })
		}
	}
	return next, isSure
}

// cell returns what is known of a cell of a fighter or its weapon.
func (c *copier) cell(owner value.Value, at int32) value.Value {
	if (isFighter(owner) || isWeapon(owner)) && c.cells[owner.Int()] != nil {
		return c.cells[owner.Int()][at]
	}
	return varies
}

func (s *Specialiser) isAction(name string) bool {
	kind := s.m.Layout.Names[name].Kind
	return kind == words.Action || kind == words.ActionNumber
}

// results returns what an instruction is sure to put in its registers from A on, having done nothing else; or nil.
func (c *copier) results(pc int32, known facts) (all facts) {
	if c.isPure(pc, known) && c.load(pc, known) {
		in := &c.m.Instrs[pc]
		c.m.Try(pc, func(int32) {
			for _, v := range c.m.Regs[in.A:][:max(1, in.Results())] {
				if slices.Contains(c.loaded, v) && in.Op != code.Put { // one of its operands, which others may hold
					v = varies
				}
				all = append(all, c.factOf(v))
			}
		})
		if !slices.Contains(all, varies) {
			return all
		}
	} else if fact := c.result(pc, known); isExact(fact) || isNew(fact) {
		return facts{fact}
	}
	return nil
}

// result is for the instructions that the machine is not asked to take.
func (c *copier) result(pc int32, known facts) value.Value {
	in, info := &c.m.Instrs[pc], c.m.Infos[pc]
	var items []value.Value
	switch b := c.fact(known, in.B); {
	case in.Op == code.Move && isExact(b):
		return b
	case in.Op == code.Constant:
		return c.m.Constants[in.N]
	case in.Op == code.Option:
		return c.options[in.N]
	case in.Op == code.Print: // a fight that is logged does not use the copies
		return value.None
	case in.Op == code.Cell && isFighter(b), in.Op == code.Field && isWeapon(b):
		return c.cell(b, in.N)
	case in.Op == code.Attr && b == isMe && c.action >= 0 && c.isAction(info.Name):
		if c.m.Layout.Names[info.Name].Kind == words.ActionNumber {
			return value.Int(c.action + 1)
		} else if plan := c.cell(isMe, int32(c.m.Layout.Plan.At)); isExact(plan) {
			return c.m.Heap.Items(plan)[c.action]
		}
	case (in.Op == code.CallValue || in.Op == code.Native) && c.m.NameOf(b) == "choose" && c.deciding() == byHabit:
		return c.habitOf(info, known)
	case in.Op == code.List, in.Op == code.Dict:
		return c.factOfItems(uint32(in.N), nil)
	case in.Op == code.Append && isNew(c.fact(known, in.A)): // which is still being built, so nothing else holds it
		items = c.m.Heap.Items(contents(c.fact(known, in.A)))
		return c.factOfItems(value.TagList, append(slices.Clip(items), b))
	case in.Op == code.Tuple:
		for _, r := range info.Args {
			items = append(items, c.fact(known, r))
		}
		return c.factOfItems(value.TagTuple, items)
	}
	return varies
}

// habitOf returns what a call of choose comes to without thinking, if it is plainly sound; or varies.
func (c *copier) habitOf(call *code.Info, known facts) value.Value {
	if len(call.Args)-len(call.Names) != 3 || len(call.Names) > 0 && !slices.Equal(call.Names, []string{"habit"}) || call.Star || call.StarStar {
		return varies
	}
	name, options := c.fact(known, call.Args[1]), c.fact(known, call.Args[2])
	if options.Tag() == tagNewList {
		options = contents(options)
	}
	if !isFighter(c.fact(known, call.Args[0])) || name.Tag() != value.TagText || c.m.Heap.Text(name) == "" || !options.IsSequence() {
		return varies
	}
	items := c.m.Heap.Items(options)
	if len(items) == 0 || len(items) > maxItems || slices.ContainsFunc(items, func(v value.Value) bool { return v.Tag() > value.TagText }) {
		return varies
	}
	if len(call.Names) == 0 {
		return items[0]
	} else if habit := c.fact(known, call.Args[3]); slices.Contains(items, habit) {
		return habit
	}
	return varies
}

// isPure reports that an instruction only works something out from its operands.
func (c *copier) isPure(pc int32, known facts) bool {
	in, info := &c.m.Instrs[pc], c.m.Infos[pc]
	b, op := c.fact(known, in.B), in.Op
	if op == code.Native {
		op = info.StandsFor
	}
	switch op {
	case code.Add, code.Subtract, code.FloorDivide, code.Remainder, code.Unary, code.AddTo, code.Format,
		code.Min, code.Max, code.Abs, code.Length, code.Index, code.Slice, code.Unpack, code.AsTuple, code.Put:
		return true
	case code.Multiply, code.Binary: // of text or a list, it could be vast
		_, isNumber := b.Number()
		_, byNumber := c.fact(known, in.C).Number()
		return isNumber && byNumber
	case code.Attr, code.Cell, code.Field:
		return b.IsObject() // a record
	case code.Method:
		return b.Tag() == value.TagText || slices.Contains(lookingMethods, info.Name)
	case code.CallValue:
		name := c.m.NameOf(b)
		return words.IsPure(name) || slices.Contains(listBuiltins, name)
	}
	return false
}

// load puts an instruction's operands in the machine's registers, if they are all known.
func (c *copier) load(pc int32, known facts) bool {
	in, operands := &c.m.Instrs[pc], c.operands(pc)
	isCall := in.Op == code.CallValue || in.Op == code.Native || in.Op == code.Method
	for _, r := range operands {
		fact := c.fact(known, r)
		mayBeRun := fact.Tag() == value.TagFunction || fact.Tag() == value.TagMethod || fact.Tag() == value.TagBuiltin
		if !isExact(fact) && !isNew(fact) || fact == value.Unbound || isCall && mayBeRun && r != in.B {
			return false
		}
	}
	c.loaded = c.loaded[:0]
	for _, r := range operands {
		v := c.fact(known, r)
		if isNew(v) {
			items := c.m.Heap.Items(contents(v))
			var o *value.Object
			v, o = c.m.Heap.Alloc(v.Tag() - value.NoTag)
			o.Items, c.loaded = append(o.Items, items...), append(c.loaded, v)
		}
		c.m.Regs[r] = v
	}
	return true
}
