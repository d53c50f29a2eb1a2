package compile

import (
	"slices"

	"riposte/variants/internal/code"
	"riposte/variants/internal/value"
)

// escaping says, by routine, whether it may be called through a value. Only a function
// with a name at the top of the file is safe, if no object or instruction has it as an operand.
func (c *compiler) escaping() []bool {
	if c.out.General == 0 {
		return nil
	}
	escapes := slices.Repeat([]bool{true}, c.out.General)
	set := func(to bool, values ...value.Value) {
		for _, v := range values {
			if v.Tag() == value.TagFunction {
				escapes[c.Object(v).Routine] = to
			}
		}
	}
	set(false, c.Globals...)
	for _, o := range c.Objects() {
		set(true, o.Items...)
	}
	constants := c.out.Constants
	for pc, in := range c.out.GeneralInstrs() {
		if in.Op == code.Function {
			escapes[in.N] = true
		}
		for _, r := range append([]code.Register{in.B, in.C}, c.out.Infos[pc].Args...) {
			if n := code.RegisterCount - 1 - int(r); n < len(constants) {
				set(true, constants[n])
			}
		}
	}
	set(true, constants[min(len(constants), code.MaxConstants):]...)
	return escapes
}

// maySetMarks reports that one of the chosen routines, or one that they call, sets a mark.
func (c *compiler) maySetMarks(chosen []bool) (sets bool) {
	seen := map[int32]bool{}
	for number, isChosen := range chosen {
		if isChosen {
			c.out.Visit(int32(number), seen, func(in code.Instr) { sets = sets || in.Op == code.SetMark })
		}
	}
	return sets
}
