package words

import "riposte/variants/internal/schema"

// Layout says what each name of a fighter, a weapon or the options stands for.
// A fighter's block of cells holds its stats, its weapon's fields, its name,
// its label and the round in which it arrives, and then its marks.
type Layout struct {
	Options map[string]int
	Names   map[string]Cell // what me.NAME means
	Fields  map[string]Cell // "name" is the weapon stat
	Decks   map[string]Deck

	Name, Label, Arrives, Plan Cell
	FirstMark, Stride          int
	SharedMarks                int
}

// Cell is something that can be read about a fighter.
type Cell struct {
	Kind CellKind
	At   int // in the fighter's block or among the shared marks; for Points, the pool
}

// Deck is where a deck's cards are given, and the mark of those that are out.
type Deck struct {
	Name     string
	Mark     Cell
	At       int // among the stats, or the options
	IsOption bool
}

// CellKind says where a Cell's value comes from.
type CellKind uint8

// The kinds of cell.
const (
	Stat CellKind = iota
	Mark
	SharedMark
	HeldWeapon
	Points
	Action
	ActionNumber
	Standing
	Number
	Foes
	Allies
	Team
	PointsAt // a function of a location
)

// TeamNames is the me.NAMEs that only make sense of an encounter played in full.
var TeamNames = map[string]CellKind{
	"standing": Standing, "number": Number, "foes": Foes, "allies": Allies, "team": Team, "hp_at": PointsAt,
}

// NewLayout lays out a file's declarations. Its own names go in last, and so win.
func NewLayout(d *schema.Declarations) *Layout {
	l := &Layout{Options: map[string]int{}, Names: map[string]Cell{"hp_left": {Kind: Points}}, Fields: map[string]Cell{}}
	for i, p := range d.Options {
		l.Options[p.Name] = i
	}
	for name, kind := range TeamNames {
		l.Names[name] = Cell{Kind: kind}
	}
	l.Name = Cell{Stat, len(d.Stats) + len(d.Fields)}
	l.Label, l.Names["name"] = Cell{Stat, l.Name.At + 1}, l.Name
	l.Arrives = Cell{Stat, l.Label.At + 1}
	l.Names["arrives"] = l.Arrives
	for i, p := range d.Stats {
		l.Names[p.Name] = Cell{Stat, i}
	}
	for i, p := range d.Fields {
		l.Fields[p.Name] = Cell{Stat, len(d.Stats) + i}
	}
	if len(d.Weapons) > 0 {
		l.Fields["name"], l.Names["weapon"] = l.Names["weapon"], Cell{Kind: HeldWeapon}
	}
	if d.PlanStat() != nil {
		l.Plan = l.Names["plan"]
		l.Names["action"], l.Names["action_number"] = Cell{Kind: Action}, Cell{Kind: ActionNumber}
	}
	l.FirstMark = l.Arrives.At + 1
	l.Stride = l.FirstMark
	for _, m := range d.Marks {
		if m.Shared {
			l.Names[m.Name] = Cell{SharedMark, l.SharedMarks}
			l.SharedMarks++
		} else {
			l.Names[m.Name] = Cell{Mark, l.Stride}
			l.Stride++
		}
	}
	l.Decks = map[string]Deck{}
	for _, deck := range d.Decks {
		own := Deck{deck.Name, l.Names[deck.Mark], l.Names[deck.Setting].At, deck.IsOption}
		if deck.IsOption {
			own.At = l.Options[deck.Setting]
		}
		l.Decks[deck.Name] = own
		delete(l.Names, deck.Mark)
	}
	return l
}

func (l *Layout) isTeamWord(name string) bool {
	return l.Names[name].Kind >= Standing || l.Names[name] == l.Name || l.Names[name] == l.Arrives
}
