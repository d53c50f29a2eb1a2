package code

import "testing"

// Specialising trusts these, and would take a missing instruction as one that writes nothing.
func TestEveryInstructionSaysWhatItDoes(t *testing.T) {
	for op, does := range traits {
		if does == 0 {
			t.Errorf("opcode %d has no traits listed", op)
		}
	}
}
