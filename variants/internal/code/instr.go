package code

// Instr is one instruction.
type Instr struct {
	Op      Opcode
	Form    Opcode // what the hot loop takes it as: Op, or one of the special forms
	A, B, C Register
	N       int32 // a number, or where to jump
	M       int32 // a second number
}

// Opcode says what an instruction does.
type Opcode uint8

// Limits on the operands of one instruction.
const (
	MaxListed    = 16 // of a Tuple
	MaxNative    = 4  // with its receiver. So many can be read from the Arguments, whatever it has
	MaxFormatted = 4  // of a Format, with its text
)

// Letters names the Native for text.elems() where a list will do in its place. No method can be called so.
const Letters = "listed elems"

// In the comments, A, B and C stand for the values of those registers. A jump back burns M fuel.
const (
	Halt   Opcode = iota
	Move          // A = B
	Jump          // forwards to N
	Loop          // back to N
	If            // to N if B
	Unless        // to N unless B
	IfLess        // to N if B < C
	IfAtMost
	IfEqual
	IfUnequal
	Add // A = B + C
	Subtract
	Multiply
	FloorDivide
	Remainder
	Index // A = B[C]

	RangeStart // A, A+1 = B, C, and to N
	RangeNext  // if B < B+1: A = B, B += 1, and back to N
	Iterate    // A, A+1, A+2 = B as a list, 0, B, and to N
	Next       // if the list B has more: A = its next, and back to N
	Iterated   // lets B change again
	Prefer     // A, A+1 = B, C if the key C beats A+1: it is less if N is 1, and more if -1
	Preferred  // A = B, which Prefer must have set

	Recall   // A = what the calculation that follows came to with its Info's inputs, and to N; or else on, with its slot in A+1. M counts its misses
	Remember // A = B, which is kept in the slot C unless that is None

	Call   // A = routine N, of the listed arguments
	Return // B

	// Short cuts. Each gives way to the attribute or call in its Info.
	Cell      // A = cell N of the fighter B
	Shared    // A = shared mark N, of the fighter B
	Field     // A = cell N of the weapon B
	Weapon    // A = B.weapon
	HPLeft    // A = B.hp_left
	Standing  // A = B.standing
	Foes      // A = B.foes
	Roster    // A = B.foes if N is 0, or B.team, in a list that is only lent
	ByPoints  // A = the fighter in the list B with the least hp_left times M, and to N; or else on
	Option    // A = option N
	SetMark   // cell N of the fighter B = C
	SetShared // shared mark N = C, for the fighter B
	Round     // A = fight.round
	Die       // A = a die of N sides
	Roll      // A = roll(B)
	Pick      // A = pick(B)
	Hand      // while listing, if order does not matter: A = a sorted list of C throws of B, and to N; or else on
	Count     // count(event N, B, C); B may be None
	Hurt      // hurt(B, C)
	Print
	Min // A = min(B, C)
	Max
	Abs
	Unary  // A = B, with the operator N
	Binary // likewise, with C
	Length // A = len(B)
	Native // A = the machine's own built-in or method N, of the listed arguments

	AddTo    // A += B, as sum does it
	Tuple    // A = (the listed arguments)
	Dict     // A = {}; N is its tag
	Put      // A[B] = C, for a dict being built; N is 1 if B must be new
	SetIndex // A[B] = C
	Unpack   // the N registers from A = B
	List     // A = []; N is its tag
	Filled   // A = a new list or dict, with the items of the tuple B; N is its tag
	Append   // adds B to the list A

	// The hot loop takes none of these. Their arguments are in their Info.
	Constant // A = constant N
	Global   // A = global N
	SetGlobal
	Check      // that B has a value
	NewCapture // A = a captured variable that holds B
	GetCapture
	SetCapture // the captured variable A = B
	Function   // A = routine N, with its defaults and captures
	IfBinary   // to N if the Info's comparison comes out as its Sense
	Format     // A = B % (arguments)
	AsTuple    // A = the list B
	Slice
	Attr
	SetAttr
	CallValue // A = B(arguments)
	Method    // A = B.name(arguments)
	SortBy    // A = the list B, by the keys C
	opcodes
)

// The special forms are for specialised hooks. Choosing the next instruction costs more than most
// instructions do, so the commonest pairs are fused, and are chosen once. The second of a pair stays
// in its place: it holds its own operands, can be jumped to, and can be left to the fallback alone.
const (
	Finish      = opcodes + iota // Return, from the hook itself
	CountMine                    // Count, M times for the fighter in hand
	CountAttack                  // likewise
	Switch                       // a branch that starts a row of tests on one whole number, which the Code's Switches[M] answers at once
	Tree                         // one at which no variable is in use, and from which the dice may tell the rest of an act
	DieThenSwitch
	RollThenSwitch
	RangeStartThenNext
	NextFallen // Next, in a loop that at once passes over those who are standing
	NextPair   // Next, in a loop that at once unpacks two values
	StandingThenIf
	StandingThenUnless
	CellThenUnless
	CellThenIfLess
	CellThenIfAtMost
	CellThenAdd
	CellThenSubtract
	DieThenAdd
	RollThenAdd

	// The commonest Natives. Their arguments are in C, and in the halves of M.
	Get       // B.get(key, otherwise)
	PointsAt  // B.hp_at(location)
	HurtAt    // hurt(fighter, amount, at = location)
	CountText // count(name)

	// NoForm is no instruction. As a case of the hot loop, it spares the test that a form is in range.
	NoForm Opcode = 255
)

// What an instruction does with its operands.
const (
	readsA = 1 << iota
	readsB
	readsC
	writesA
	jumps
	neverGoesOn

	unary   = writesA | readsB
	binary  = writesA | readsB | readsC
	compare = readsB | readsC | jumps
	ternary = readsA | readsB | readsC
)

var traits = [opcodes]uint8{
	Halt: neverGoesOn, Move: unary, Jump: jumps | neverGoesOn, Loop: jumps | neverGoesOn,
	If: readsB | jumps, Unless: readsB | jumps, IfLess: compare, IfAtMost: compare, IfEqual: compare, IfUnequal: compare,
	Add: binary, Subtract: binary, Multiply: binary, FloorDivide: binary, Remainder: binary, Index: binary,

	RangeStart: binary | jumps | neverGoesOn, RangeNext: readsB | jumps,
	Iterate: unary | jumps | neverGoesOn, Next: readsB | jumps, Iterated: readsB, Prefer: ternary, Preferred: unary,
	Recall: writesA | jumps, Remember: binary, Call: writesA, Return: readsB | neverGoesOn,

	Cell: unary, Field: unary, Weapon: unary, HPLeft: unary, Standing: unary, Foes: unary, Roster: unary,
	ByPoints: readsB | jumps, Option: unary, SetMark: readsB | readsC,
	Shared: unary, SetShared: readsB | readsC, Round: unary,
	Die: writesA, Roll: writesA, Pick: writesA, Hand: compare, Count: writesA, Hurt: writesA, Print: writesA,
	Min: writesA, Max: writesA, Abs: writesA, Length: writesA, Native: unary,

	AddTo: readsA | readsB, Tuple: writesA, Dict: writesA, Put: ternary, SetIndex: ternary,
	Unpack: unary, List: writesA, Filled: unary, Append: readsA | readsB,

	Constant: writesA, Global: writesA, SetGlobal: readsB, Check: readsB,
	NewCapture: unary, GetCapture: unary, SetCapture: readsA | readsB, Function: writesA,
	Unary: unary, Binary: binary, IfBinary: compare, Format: unary, AsTuple: unary, Slice: unary,
	Attr: unary, SetAttr: readsB | readsC, CallValue: unary, Method: unary, SortBy: binary,
}

// ReadsA, ReadsB and ReadsC say what an instruction reads besides its Info's Args.
func (in *Instr) ReadsA() bool { return traits[in.Op]&readsA != 0 }
func (in *Instr) ReadsB() bool { return traits[in.Op]&readsB != 0 }
func (in *Instr) ReadsC() bool { return traits[in.Op]&readsC != 0 }

// Jumps reports that N is an instruction that may come next.
func (in *Instr) Jumps() bool { return traits[in.Op]&jumps != 0 }

// GoesOn reports that the following instruction may come next.
func (in *Instr) GoesOn() bool { return traits[in.Op]&neverGoesOn == 0 }

// TurnsLoop reports that an instruction is the foot of a for loop.
func (in *Instr) TurnsLoop() bool { return in.Op == Next || in.Op == RangeNext }

// Results is how many registers, from A on, an instruction is sure to write, or to leave of no use.
func (in *Instr) Results() Register {
	switch {
	case in.Op == RangeStart, in.Op == Recall:
		return 2
	case in.Op == Iterate:
		return 3
	case in.Op == Unpack:
		return Register(in.N)
	case traits[in.Op]&writesA != 0:
		return 1
	}
	return 0
}

// Writes reports that an instruction may change a register.
func (in *Instr) Writes(r Register) bool {
	switch in.Op {
	case Next, RangeNext:
		return r == in.A || r-in.B < 2
	case Prefer:
		return r-in.A < 2
	case AddTo, ByPoints, Hand:
		return r == in.A
	}
	return r-in.A < in.Results()
}

// Second and Third are the later arguments of a Native that has a form of its own.
func (in *Instr) Second() Register { return Register(in.M) }
func (in *Instr) Third() Register  { return Register(in.M >> 16) }

// ListsArguments reports that an instruction has C arguments, in the Code's Arguments from M on.
func (in *Instr) ListsArguments() bool { return in.Op == Call || in.Op == Native || in.Op == Tuple }

// CanPause reports that an instruction may throw dice, or call a function that does.
func (in *Instr) CanPause() bool {
	return in.Op == Call || in.Op == CallValue || in.Op == Die || in.Op == Roll || in.Op == Pick || in.Op == Hand
}
