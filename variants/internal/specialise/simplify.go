package specialise

import (
	"slices"

	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
)

// This file is what can still be said of an instruction that must be taken in play.

// kindOfResult returns what is known of all that an instruction puts in A.
func (c *copier) kindOfResult(pc int32, known facts) value.Value {
	in := &c.m.Instrs[pc]
	b, whole := c.fact(known, in.B), false
	switch in.Op {
	case code.Move:
		return b
	case code.Cell, code.Field:
		if isWeapon(b) == (in.Op == code.Field) {
			return c.cell(b, in.N)
		}
	case code.Weapon:
		if isFighter(b) {
			return b - isMe + isMyWeapon
		}
	case code.Roster:
		if b == isMe {
			return [...]value.Value{areFoes, areAllies}[in.N]
		}
	case code.Iterate:
		if b == areAllies || b == areFoes {
			return b
		}
	case code.Next:
		if b == areAllies || b == areFoes {
			return b - areAllies + isAnAlly
		}
	case code.Die, code.Length, code.RangeNext, code.Round:
		whole = true
	case code.HPLeft:
		whole = isFighter(b)
	case code.Roll:
		whole = b.Tag() == value.TagText
	case code.Abs, code.Unary:
		whole = isInteger(b)
	case code.Add, code.Subtract, code.Multiply, code.FloorDivide, code.Remainder, code.Min, code.Max:
		whole = isInteger(b) && isInteger(c.fact(known, in.C))
	}
	if whole {
		return isWhole
	}
	return varies
}

// isHarmless reports that an instruction cannot fail, and does nothing but give a result.
func (c *copier) isHarmless(pc int32, known facts) bool {
	in, info := &c.m.Instrs[pc], c.m.Infos[pc]
	switch b, other := c.fact(known, in.B), c.fact(known, in.C); in.Op {
	case code.Move, code.Tuple, code.Append, code.If, code.Unless, code.Next:
		return true
	case code.Add, code.Subtract, code.Min, code.Max, code.IfLess, code.IfAtMost:
		return isInteger(b) && isInteger(other)
	case code.Multiply: // by a small number, which cannot make too many digits at once
		return b.Tag() == value.TagInt && isInteger(other) || other.Tag() == value.TagInt && isInteger(b)
	case code.IfEqual, code.IfUnequal:
		return b == isWhole || other == isWhole || b.IsScalar() || other.IsScalar()
	case code.Iterate:
		return b == areAllies || b == areFoes
	case code.Weapon, code.Cell, code.Shared, code.HPLeft, code.Standing, code.Roster:
		return isFighter(b)
	case code.Field:
		return isWeapon(b)
	case code.Format: // which is mostly for a print. What can show None can show anything
		c.m.Regs[in.B] = b
		for _, r := range info.Args {
			switch c.m.Regs[r] = c.fact(known, r); {
			case c.m.Regs[r] == isWhole:
				c.m.Regs[r] = value.Int(-1)
			case !isExact(c.m.Regs[r]):
				c.m.Regs[r] = value.None
			}
		}
		return b.Tag() == value.TagText && c.m.Try(pc, func(int32) {})
	}
	return false
}

// simplified returns an instruction in the quickest form that the facts allow.
func (c *copier) simplified(pc int32, known facts) (code.Instr, *code.Info) {
	in := c.m.Instrs[pc]
	if in.TurnsLoop() { // it reads the register after B too
		return in, c.m.Infos[pc]
	}
	b, info := c.fact(known, in.B), c.useConstants(&in, c.m.Infos[pc], known)
	switch other := c.fact(known, in.C); {
	case b == isWhole && other == 0 && (in.Op == code.Add || in.Op == code.Subtract):
		return code.Instr{Op: code.Move, A: in.A, B: in.B}, noInfo
	case in.Op == code.Roll && c.m.DieSides(b) != 0:
		in.Op, in.N = code.Die, c.m.DieSides(b)
	case in.Op == code.Roll:
		if faces, hasRoom := c.registerFor(c.facesOf(b)); hasRoom {
			in.Op, in.B = code.Pick, faces
		}
	case in.Op == code.IfBinary && info.Token == syntax.IN && other.Tag() == tagNewList:
		if items, hasRoom := c.registerFor(contents(other)); hasRoom {
			info = new(*info)
			in.C, info.Y = items, items
		}
	case in.Op == code.Native && c.m.NameOf(info.Builtin) == "hurt" && len(info.Args) == 3 &&
		slices.Equal(info.Names, []string{"at"}) && c.fact(known, info.Args[2]) == value.None:
		in = code.Instr{Op: code.Hurt, A: in.A, B: info.Args[0], C: info.Args[1]}
	}
	return in, info
}

// facesOf returns the result of each face of a table's die, or varies if it is no small table.
func (c *copier) facesOf(table value.Value) value.Value {
	const mostFaces = 1000
	if table.Tag() == tagNewDict {
		table = contents(table)
	} else if table.Tag() != value.TagDict {
		return varies
	}
	var faces []value.Value
	for entry := range slices.Chunk(c.m.Heap.Items(table), value.EntrySize) {
		result, weight := entry[value.EntryKey], entry[value.EntryValue]
		if weight > mostFaces || len(faces) > mostFaces {
			return varies
		}
		faces = append(faces, slices.Repeat([]value.Value{result}, int(weight))...)
	}
	return c.m.Heap.Tuple(faces)
}

// useConstants has an instruction read constants in place of the registers that are known, which may leave nothing to read those.
func (c *copier) useConstants(in *code.Instr, info *code.Info, known facts) *code.Info {
	return rename(in, info, func(r code.Register) code.Register {
		if c.Owns(r) {
			if constant, hasRoom := c.registerFor(known[r-c.Base]); hasRoom {
				return constant
			}
		}
		return r
	})
}
