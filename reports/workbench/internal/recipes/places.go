package recipes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

const (
	top        = "At the top"
	attackCall = "attack(me, foe)"
)

// places put code into a file, by its caption in the manual.
var places = map[string]func(f *file, code string) error{
	top:                          (*file).declare,
	"At the end":                 (*file).define,
	"As the action begins":       beside((*file).actionStart, (*file).before),
	"In place of the attack":     beside((*file).attackInAct, (*file).before),
	"After the attack":           beside((*file).attackInAct, (*file).after),
	"After the attack roll":      beside((*file).attackRoll, (*file).after),
	"Before the hit is counted":  beside((*file).hit, (*file).before),
	"After the lines for a hit":  (*file).afterHit,
	"After the damage roll":      (*file).afterDamageRoll,
	"Before the damage is dealt": beside((*file).blow, (*file).before),
	"After the damage is dealt":  beside((*file).blow, (*file).after),

	"In place of the usual damage, whose setting goes": (*file).replaceDamage,
	"In place of each skill that a function reads":     (*file).replaceSkill,
}

func beside(landmark func(*file) (spot, error), put func(*file, syntax.Stmt, string)) func(*file, string) error {
	return func(f *file, code string) error {
		at, err := landmark(f)
		if err == nil {
			put(f, at.Stmt, code)
		}
		return err
	}
}

// declare puts code after the declarations that open the file.
func (f *file) declare(code string) error {
	after := 0
	for _, s := range f.tree.Stmts {
		if _, isDef := s.(*syntax.DefStmt); isDef && after > 0 {
			break
		} else if callOf(s) != nil {
			after = last(s)
		}
	}
	f.insert(after, "", code)
	return nil
}

// define adds a function, or its lines to the start of the one that the file has.
func (f *file) define(code string) error {
	head, body, _ := strings.Cut(code, "\n")
	name, _, _ := strings.Cut(strings.TrimPrefix(head, "def "), "(")
	def := f.def(name)
	switch _, err := f.act(); {
	case err != nil: // an exchange has no initiative and no turns
		return err
	case def == nil:
		f.insert(len(f.lines), "", "\n"+code)
	case !starts(def.Params, "me") || first(def.Body[0]) == first(def):
		return fmt.Errorf("it needs %q on a line of its own", head)
	default:
		f.before(def.Body[0], strings.ReplaceAll("\n"+body, "\n    ", "\n")[1:])
	}
	return nil
}

func (f *file) act() (*syntax.DefStmt, error) {
	if def := f.def("act"); def != nil && starts(def.Params, "me", "foe") {
		return def, nil
	}
	return nil, errors.New("it is for rules that have def act(me, foe), and these do not")
}

func (f *file) actionStart() (spot, error) {
	act, err := f.act()
	if err != nil {
		return spot{}, err
	}
	return f.only([]spot{{Stmt: act.Body[0]}}, "the start of act")
}

// inAttack finds a landmark in the function that makes the attack: attack if there is one, and otherwise act.
func (f *file) inAttack(test func(syntax.Stmt) bool, what string) (spot, error) {
	def, err := f.act()
	if err != nil {
		return spot{}, err
	}
	if attack := f.def("attack"); attack != nil && starts(attack.Params, "me", "foe") {
		def = attack
	}
	return f.only(find(def, test), what)
}

// attackInAct is where act turns to attacking.
func (f *file) attackInAct() (spot, error) {
	act, err := f.act()
	if err != nil {
		return spot{}, err
	}
	found := find(act, func(s syntax.Stmt) bool { return calls("attack", "me", "foe")(s) || calls("count", `"attack"`)(s) })
	// An attack in a loop is one of the extra ones.
	if len(found) > 1 && found[0].parent == act {
		found = found[:1]
	}
	at, err := f.only(found, `count("attack")`)
	if err == nil && slices.ContainsFunc(find(act, calls("hurt", "foe")), func(s spot) bool { return first(s) < first(at) }) {
		err = errors.New(`it needs count("attack") to come before the foe is hurt`)
	}
	return at, err
}

// setAttackApart makes the end of act a function, which a recipe can call again.
func (f *file) setAttackApart() error {
	at, err := f.attackInAct()
	if err != nil || calls("attack")(at.Stmt) {
		return err
	}
	if at.parent != at.def || len(at.def.Params) != 2 {
		return errors.New(`it needs count("attack") to be in act itself, under no if or for`)
	}
	rest := at.block[slices.Index(at.block, at.Stmt):]
	for _, s := range find(at.def, func(s syntax.Stmt) bool { return first(s) < first(at) }) {
		a, ok := s.Stmt.(*syntax.AssignStmt)
		if ok && slices.ContainsFunc(rest, func(later syntax.Stmt) bool { return mentions(later, word(a.LHS)) }) {
			return fmt.Errorf(`it needs %s to be worked out below count("attack")`, word(a.LHS))
		}
	}
	f.insert(first(at)-1, "", f.indent(at)+attackCall+"\n\ndef "+attackCall+":")
	return nil
}

// attackRoll is the line that throws the attack. Later ones that mend its result, as advantage does, are not it.
func (f *file) attackRoll() (spot, error) {
	return f.inAttack(func(s syntax.Stmt) bool {
		a, ok := s.(*syntax.AssignStmt)
		if !ok || a.Op != syntax.EQ || word(a.LHS) == "" {
			return false
		}
		call, ok := a.RHS.(*syntax.CallExpr)
		return ok && (word(call.Fn) == "roll" || word(call.Fn) == "rolls") && slices.ContainsFunc(call.Args, func(e syntax.Expr) bool {
			label, ok := e.(*syntax.BinaryExpr)
			return ok && word(label.X) == "label" && word(label.Y) == `"attack"`
		})
	}, `die = roll("d20", label = "attack")`)
}

func (f *file) hit() (spot, error) { return f.inAttack(calls("count", `"hit"`), `count("hit")`) }

// hitTest is the if or elif that decides a hit.
func (f *file) hitTest() (*syntax.IfStmt, error) {
	at, err := f.hit()
	if err != nil {
		return nil, err
	}
	if test, ok := at.parent.(*syntax.IfStmt); ok && slices.Contains(test.True, at.Stmt) {
		return test, nil
	}
	return nil, errors.New(`it needs count("hit") to be under an if that tests for a hit`)
}

func (f *file) afterHit(code string) error {
	test, err := f.hitTest()
	if err != nil {
		return err
	}
	for len(test.False) > 0 && syntax.Start(test.False[0]) == test.ElsePos { // on to the last elif
		test = test.False[0].(*syntax.IfStmt)
	}
	if test.False != nil && strings.HasPrefix(code, "else") {
		return errors.New("these rules already say what happens on a miss")
	}
	f.insert(last(test.True[len(test.True)-1]), f.indent(test), code)
	return nil
}

// blow is the line that deals the damage, which is first made to read hurt(foe, damage).
func (f *file) blow() (spot, error) {
	const what = "hurt(foe, damage)"
	at, err := f.inAttack(calls("hurt", "foe"), what)
	if err != nil || calls("hurt", "foe", "damage")(at.Stmt) {
		return at, err
	}
	call, text := f.source(at.Stmt), &f.lines[first(at)-1]
	_, amount, _ := strings.Cut(strings.TrimSuffix(call, ")"), ",")
	if len(callOf(at.Stmt).Args) != 2 || call == "" || len(find(at.def, assigns("damage", syntax.EQ))) > 0 {
		return at, fmt.Errorf("it needs the damage to be dealt by just %s", what)
	}
	*text = line{strings.Replace(text.text, call, what, 1), true}
	f.before(at.Stmt, "damage = "+strings.TrimSpace(amount))
	return f.inAttack(calls("hurt", "foe"), what)
}

// afterDamageRoll keeps to one order, whichever recipe came first: add, then multiply, then take off.
func (f *file) afterDamageRoll(code string) error {
	blow, err := f.blow()
	if err != nil {
		return err
	}
	changes := func(s syntax.Stmt, sign syntax.Token) bool {
		return has(s, func(n syntax.Node) bool {
			s, ok := n.(syntax.Stmt)
			return ok && assigns("damage", sign)(s)
		})
	}
	var rolled syntax.Stmt
	for _, s := range blow.block[:slices.Index(blow.block, blow.Stmt)] {
		if changes(s, syntax.EQ) || (rolled != nil && changes(s, syntax.PLUS_EQ)) {
			rolled = s
		}
	}
	if rolled == nil {
		return errors.New(`it needs a line like damage = roll("1d6") above hurt(foe, damage), in line with it`)
	}
	f.after(rolled, code)
	return nil
}
