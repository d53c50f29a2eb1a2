package vm

import "testing"

// Specialising trusts this table, and would take a missing instruction as one that writes nothing.
func TestEveryInstructionSaysWhatItDoes(t *testing.T) {
	for op, does := range operands {
		if does == 0 {
			t.Errorf("opcode %d has no operands listed", op)
		}
	}
}
