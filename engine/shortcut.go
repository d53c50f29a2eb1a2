package engine

// Shortcut is what the scheduler may do for a fighter in place of running its hooks.
type Shortcut struct {
	Targeting Targeting   // what choose_foe comes to, if it is one of the usual ways
	Runs      [Hooks]bool // false for a hook that would do nothing
	// Sides is 0 unless initiative comes to one die of so many, and a Bonus.
	Sides, Bonus int32
	Calms        *[Hooks]Calm
	// Trees is its acts, by its foe's Column plus the action. The Runner fills them in as it goes.
	Trees  []*Tree
	Column int32
}

// Calm is some marks with which a hook would do nothing, if there are such.
type Calm struct {
	Marks []Mark
	IsAll bool // all that the hook ever does is to set them so
}

// Mark is a value in one of a fighter's cells.
type Mark struct {
	Cell  int32
	Value uint64
}

// seat is all that most steps need to know of a fighter, in one place.
type seat struct {
	Shortcut
	side, kind int32
	cells      int32 // where its block of them starts
	actions    uint8
	lastAction uint8  // after which nothing is left of its turn, or 0
	stream     uint64 // what it adds to a round's dice
}

func (s *State) addSeat(f *Fighter) {
	cells := int32(len(s.seats) * s.Stride)
	s.seats = append(s.seats, seat{side: f.Side, kind: f.Kind, cells: cells, actions: uint8(len(f.Plan)), stream: streamOf(f)})
	s.SetShortcut(len(s.seats)-1, Shortcut{Targeting: f.Targeting, Runs: s.Has, Calms: &neverCalm})
}

var neverCalm [Hooks]Calm

// SetShortcut is for a Runner to call when it is refreshed.
func (s *State) SetShortcut(f int, shortcut Shortcut) {
	own := &s.seats[f]
	own.Shortcut, own.lastAction = shortcut, own.actions*uint8(bit(s.isPlain && !shortcut.Runs[EndTurn]))
}

func (f *seat) treeFor(foe *seat, action uint8) *Tree {
	if at := uint(foe.Column) + uint(action); at < uint(len(f.Trees)) {
		return f.Trees[at]
	}
	return nil
}

// mustRun is for a hook that Runs. It reports that the hook is needed, with the marks that a fighter has now; or else does its work.
func (s *State) mustRun(f *seat, hook Hook) bool {
	calm := &f.Calms[hook]
	for _, mark := range calm.Marks {
		if cell := &s.Cells[f.cells+mark.Cell]; calm.IsAll {
			*cell = mark.Value
		} else if *cell != mark.Value {
			return true
		}
	}
	return len(calm.Marks) == 0
}
