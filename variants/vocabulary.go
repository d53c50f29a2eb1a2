package variants

import "slices"

// Word is a name that a rule file can use, as an editor would offer it.
type Word struct {
	Name string `json:"name"`
	// Of says where it is written: "" alone, "def" as a function that the fight
	// runs, "text" in quotes, or after the dot of a "fighter", "weapon", "options" or "fight".
	// The rest are the language's own: a "keyword", a "sign", an "extra" before = in brackets, or a usual "name".
	Of      string `json:"of"`
	Use     string `json:"use"` // how it is written
	Meaning string `json:"meaning"`
}

// Words lists the rule words.
func Words() []Word { return slices.Clone(vocabulary) }

var vocabulary = []Word{
	{"stat", "", `stat("skill", 3, "help")`, "Gives every fighter a number or dice: its name, its usual value, and a note."},
	{"option", "", `option("bonus", 2, "help")`, "A number in the rules, the same for everyone: its name, its usual value, and a note."},
	{"weapon", "", `weapon("axe", damage = "1d8")`, "Declares a row of the weapon table."},
	{"field", "", `field("cap", None, "help")`, "Declares a column of the weapon table."},
	{"fighter", "", `fighter("goblin", hp = 7)`, "Declares a named fighter, for teams."},
	{"defaults", "", `defaults("a.team=knight b.team=3xgoblin")`, "Gives settings that hold unless they are changed."},
	{"plan", "", `plan("jab+jab", ["jab", "guard"])`, "Declares the actions of a turn."},
	{"mark", "", `mark("winded", False)`, "Declares something about a fighter that changes in a fight."},
	{"deck", "", `deck("luck", {"miss": 1, 0: 6})`, "Gives each fighter a deck: each card, and how many there are."},
	{"location", "", `location("head", hp = 4)`, "Declares a place to be hurt."},
	{"assume", "", `assume("text", alternatives = [...])`, "Records a guess that is not one setting."},
	{"events", "", `events(fumble = "critical_failure")`, "Says which events are the hits, fumbles and criticals."},
	{"record", "", `record(needs = 4, damage = "d4")`, "A value with named parts, such as an attack. A dot reads each."},
	{"same_as", "", `same_as("skill")`, "A default that follows another stat."},

	{"act", "def", "act(me, foe)", "What a fighter, me, does with each action against its foe."},
	{"exchange", "def", "exchange(a, b)", "Runs in place of act, when one opposed roll serves both fighters."},
	{"start_fight", "def", "start_fight(a, b)", "Runs once, before the first round, with each side's first fighter."},
	{"each_round", "def", "each_round(a, b)", "Runs once as a round begins, with each side's first fighter."},
	{"start_round", "def", "start_round(me)", "Runs for each standing fighter as a round begins."},
	{"initiative", "def", "initiative(me)", "Returns a number. The higher goes first."},
	{"start_turn", "def", "start_turn(me)", "Runs as a fighter's turn begins."},
	{"end_turn", "def", "end_turn(me)", "Runs as a fighter's turn ends."},
	{"fallen_turn", "def", "fallen_turn(me)", "Runs in place of the turn of a fighter at 0 hit points."},
	{"end_round", "def", "end_round(me)", "Runs for each standing fighter as a round ends."},
	{"choose_foe", "def", "choose_foe(me)", "Returns the foe of the next action."},
	{"check", "def", "check(me)", "Returns the name of a result, whose chances are then shown. A fight runs it only where you call it."},
	{"rest", "def", "rest(me)", "Runs for each of a's fighters between two fights in a row."},

	{"roll", "", `roll("2d6+1")`, "Throws dice, a table of results, or a function."},
	{"rolls", "", `rolls("5d6")`, "Throws dice, and gives the faces from highest to lowest."},
	{"pick", "", "pick(me.foes)", "One of a list, at random."},
	{"draw", "", `draw(me, "luck")`, "A card at random from a deck. It stays out until the deck is shuffled."},
	{"shuffle", "", `shuffle(me, "luck")`, "Puts every card back in a deck."},
	{"mean", "", `mean("2d6")`, "The average total, without throwing."},
	{"highest", "", `highest("2d6")`, "The top total, without throwing."},
	{"hurt", "", "hurt(foe, amount)", "Takes hit points from a fighter."},
	{"heal", "", "heal(me, amount)", "Gives hit points back, up to the fighter's hp."},
	{"drop", "", "drop(foe)", "Fells a fighter for good, with no damage."},
	{"leave", "", "leave(me)", "Takes a fighter out of the fight, as when it flees. It has not fallen."},
	{"join", "", `join(me, "skeleton")`, "Brings a new named fighter on, at the end of that fighter's team."},
	{"finish", "", `finish("held", winner = me)`, "Ends the fight in a way of that name. With no winner, it is a draw."},
	{"count", "", `count("hit")`, "Keeps a tally of something for the acting side, which the results then show."},
	{"print", "", "print(...)", "Adds a line to the fight log."},
	{"fail", "", `fail("why")`, "Stops with your own error."},
	{"options", "", "options.NAME", "The settings of the rules."},
	{"fight", "", "fight.round", "The fight itself."},
	{"min", "", "min(x, y)", "The least."},
	{"max", "", "max(x, y)", "The greatest."},
	{"abs", "", "abs(x)", "A number without its sign."},
	{"sum", "", "sum([x, y])", "The total of a list."},
	{"len", "", "len([x, y])", "How many a list holds."},
	{"range", "", "range(3)", "The whole numbers from 0 up to, but not, this one."},
	{"round", "", "round(x)", "The nearest whole number."},
	{"floor", "", "floor(x)", "Rounds down."},
	{"ceil", "", "ceil(x)", "Rounds up."},

	{"hp_left", "fighter", "me.hp_left", "Hit points now. It stops at 0."},
	{"action", "fighter", "me.action", "The action in hand, in rules with a plan."},
	{"action_number", "fighter", "me.action_number", "That action's place in the plan, from 1."},
	{"hp_at", "fighter", `me.hp_at("arm")`, "A location's hit points now."},
	{"foes", "fighter", "me.foes", "The foes who stand, in order."},
	{"allies", "fighter", "me.allies", "The others of the side who stand, in order."},
	{"team", "fighter", "me.team", "The whole side, with the fallen."},
	{"standing", "fighter", "me.standing", "Whether it has hit points and was not dropped."},
	{"name", "fighter", "me.name", "The fighter's name."},
	{"arrives", "fighter", "me.arrives", "The round in which it comes on."},
	{"number", "fighter", "me.number", "Its place in the team, from 1."},
	{"round", "fight", "fight.round", "The round, from 1."},
	{"name", "weapon", "me.weapon.name", "The weapon's name."},

	{"me", "name", "me.skill", "The fighter who is acting. A dot reads its stats and marks."},
	{"foe", "name", "foe.skill", "The fighter who is being attacked. A dot reads its stats and marks."},
	{"set", "name", "set(dice)", "A list's values, each only once."},
	{"sorted", "name", "sorted(dice)", "A list's values, from the lowest to the highest."},

	{"label", "extra", `label = "attack"`, "Names the throw in the fight log."},
	{"grid", "extra", `grid = "0..10"`, "The values that are worth trying, for sliders and plots."},
	{"min", "extra", "min = 0", "A lower value is refused."},
	{"max", "extra", "max = 20", "A higher value is refused."},
	{"choices", "extra", `choices = ["high", "low"]`, "The only values that are allowed."},
	{"alternatives", "extra", "alternatives = [1, 3]", "Says that the value is a guess, and gives others to test."},
	{"winner", "extra", "winner = me", "The fighter whose side wins."},
	{"key", "extra", "key = sum", "What min or max is to compare."},

	{"def", "keyword", "def act(me, foe):", "Starts a function: a name for the lines that are indented under it."},
	{"if", "keyword", "if die >= 15:", "The lines that are indented under it happen only when this is so."},
	{"elif", "keyword", "elif die >= 10:", "Otherwise, if: it is tried only when the tests above it have failed."},
	{"else", "keyword", "else:", "Otherwise: what happens when the tests above it have failed."},
	{"for", "keyword", "for victim in me.foes:", "Repeats the lines under it, once for each thing in a list."},
	{"while", "keyword", "while die == 6:", "Repeats the lines under it for as long as this is so."},
	{"return", "keyword", "return", "Stops the function here. A value after it is the function's answer."},
	{"break", "keyword", "break", "Stops repeating."},
	{"continue", "keyword", "continue", "Goes on to the next repeat."},
	{"pass", "keyword", "pass", "Does nothing, where a line is needed."},
	{"lambda", "keyword", "lambda me: me.skill * 2", "A value that is worked out for each fighter, or each thing in a list."},
	{"and", "keyword", "x and y", "Both are so."},
	{"or", "keyword", "x or y", "One is so, or both are."},
	{"not", "keyword", "not x", "It is not so."},
	{"in", "keyword", "die in (19, 20)", "Is one of these. After for, it names the list to go through."},
	{"True", "keyword", "True", "Yes, or on."},
	{"False", "keyword", "False", "No, or off."},
	{"None", "keyword", "None", "No value at all."},

	{"=", "sign", "damage = 3", "Gives the name on the left the value on the right."},
	{"==", "sign", "die == 20", "Asks whether two values are equal."},
	{"!=", "sign", "die != 1", "Asks whether two values differ."},
	{">=", "sign", "die >= 15", "Is at least."},
	{"<=", "sign", "die <= 5", "Is at most."},
	{">", "sign", "die > 15", "Is more than. A tie is not enough."},
	{"<", "sign", "die < 5", "Is less than. A tie is not enough."},
	{"+=", "sign", "damage += 2", "Adds to it."},
	{"-=", "sign", "damage -= 2", "Takes from it."},
	{"*=", "sign", "damage *= 2", "Multiplies it."},
	{"*", "sign", "damage * 2", "Times."},
	{"/", "sign", "damage / 2", "Divides, and keeps the fraction."},
	{"//", "sign", "damage // 2", "Divides, and rounds down."},
	{"%", "sign", `"%dd6" % me.skill`, "After text, puts a number in place of each %d. Between numbers, the remainder of dividing."},
}
