package explain

import (
	"cmp"
	"regexp"
)

// rewordings put Starlark's terms in a designer's. Each is applied in turn.
var rewordings = []struct{ pattern, with string }{
	{`^unknown binary op: (.*)`, "cannot work out $1"},
	{`^(\S+ [<>]=? \S+) not implemented`, "cannot compare $1"},
	{`^invalid call of non-function \((.*)\)`, "this is followed by brackets, but it is not a function ($1)"},
	{`^cannot reassign global (\S+) declared at .*:(\d+):\d+$`, "$1 is already defined on line $2: keep one"},
	{`^(local|global) variable (\S+) referenced before assignment`, "$2 is used before it is given a value"},
	{`^(floating-point|floored|integer) (division|modulo) by zero`, "this divides by zero"},
	{`^(\w+): for parameter "?(\w+)"?: got (\w+), want string`, "$1 needs text in quotes for its $2"},
	{`^(\w+): missing argument for (\w+)`, "$1 is missing its $2"},
	{`^(\w+): unexpected keyword argument`, "$1 has nothing called"},
	{`^key (.*) not in dict`, "the table has no entry for $1"},
	{`^fail: `, ""},
	{`got (.*), want primary expression`, "did not expect $1 here"},
	{`got (.*), want newline`, "did not expect $1 here"},
	{`got (.*), want indent`, "the lines under a colon must be indented"},
	{`(cannot read this line): got (.*), want (.*)`, "$1: expected $3 but found $2"},
	{`\b(expect|found) (newline|outdent)`, "$1 the end of the line"},
	{`\b(expect|found) identifier`, "$1 a name"},
	{`\b(expect|found) (int|float) literal`, "$1 a number"},
	{`\b(expect|found) string literal`, "$1 text"},
	{`\bexpect indent`, "expect an indent"},
	{`expected in but`, `expected "in" but`},
	{`keyword argument must have form name=expr`, "what is before = must be a plain name, with no quotes or dots"},
	{`conditional expression without else clause`, "an if inside a line needs an else, as in 2 if me.winded else 0"},
	{`unexpected newline in string`, "some text in quotes has no end"},
	{`invalid int literal|obsolete form of octal literal.*`, "a number cannot start with 0"},
	{`^can't assign to \w+`, "only a name or a mark can be on the left of ="},
	{`^keyword argument (\S+) is repeated`, "$1 is given twice"},
	{`^positional argument may not follow named`, "this needs a name and = before it, as those before it have"},
	{`^(\w+): (?:for parameter \w+: got (\w+), want iterable|(\w+) value is not iterable|value of type (\w+) has no len)`,
		"cannot take the $1 of $2$3$4"},
	{`^(\w+) value is not iterable`, "cannot go through $1"},
	{`^unhandled index operation (\w+)\[.*`, "cannot use square brackets after $1"},
	{`^(tuple|list|int|float|string) has no \.(\w+) field or method.*`, `cannot read ".$2" from $1`},
	{`^(?:tuple|list) index (\S+) out of range.*`, "the list is too short to have a [$1]"},
}

// kinds are the language's names for values, and ours.
var kinds = map[string]string{
	"int": "a number", "float": "a number", "string": "text", "NoneType": "None", "tuple": "a list", "list": "a list",
	"dict": "a table", "builtin_function_or_method": "a rule word",
}

// aboutKinds matches the rewordings that end in kinds of value.
var aboutKinds = regexp.MustCompile(`^(cannot (?:work out|compare|take the \w+ of|go through|use square brackets after|read "\.\w+" from)|` +
	`this is followed by brackets, but it is not a function) (.*)`)

func reword(message string) string {
	for _, r := range rewordings {
		message = regexp.MustCompile(r.pattern).ReplaceAllString(message, r.with)
	}
	if parts := aboutKinds.FindStringSubmatch(message); parts != nil {
		ours := func(word string) string { return cmp.Or(kinds[word], word) }
		return parts[1] + " " + regexp.MustCompile(`\w+`).ReplaceAllStringFunc(parts[2], ours)
	}
	return message
}

// ourWords answers a call of a word that plainly means one of ours.
var ourWords = []struct{ theirs, ours string }{
	{`wins?|victory|lose|defeat|surrender|(end|stop|win|lose)(_?(fight|battle|combat|game))?|game_over`,
		`To end the fight, write finish("held", winner = me), with a name of your own. With no winner it is a draw.`},
	{`flees?|retreat|withdraw|escape|rout|run(_away)?|exit|banish|dismiss`, "To take a fighter out of the fight unhurt, write leave(me)."},
	{`summon|spawn|reinforce(ments?)?|conjure|recruit|arrives?|add_(fighter|ally)`,
		`To bring a new fighter on, write join(me, "skeleton"). For one who comes in a set round, write fighter("scout", arrives = 3).`},
	{`kill|slay|die|destroy`, "To fell a fighter for good, write drop(foe)."},
	{`(draw|take|flip)_card|cards?|deal|reshuffle|discard`,
		`Declare a deck with deck("luck", {"miss": 1, 0: 6}), then write draw(me, "luck") and shuffle(me, "luck").`},
	{`struct|object|stat_?block`, `For a value with named parts, write record(needs = 4, damage = "d4").`},
}

// advice says how to mend what Starlark only reports. The first whose patterns
// match both Starlark's message and the line is used.
var advice = []struct{ message, line, note string }{
	{`unexpected input character`, `[“”‘’]`, `A word processor has curled these quotes. Use straight ones: "`},
	{`unexpected input character`, `[\x{a0}\x{200b}\x{202f}]`, "This is an invisible character that came with pasted text. Type the line's spaces again."},
	{`unexpected input character`, `[×÷−–—≤≥≠]`, "Use the keyboard's signs: * / - <= >= !="},
	{`cannot read`, `^([^"']|"[^"]*")*[(=+,-]\s*\d+[dD][\d%F]`, `Dice go in quotes: roll("2d6")`},
	{`cannot read`, `^\s*(import|from) `, "A rule file cannot import anything. round, floor, ceil, sum, min, max and abs are built in."},
	{`cannot read`, `^\s*global `, "To keep something between actions, use a mark."},
	{`cannot read`, `^\s*(//|/\*|--)`, "A comment starts with #."},
	{`cannot read`, `\bf["']`, `There are no f"..." strings. Write "%dd6" % me.skill`},
	{`cannot read`, `\b(else if|elseif|elsif)\b`, "Write elif for else if."},
	{`cannot read`, `^\s*(If|Else|Elif|For|While|Def|Return|IF|ELSE)\b`, "Write if, elif, else, for, while, def and return in small letters."},
	{`cannot read`, `^\s*(when|whenever|unless|otherwise)\b.*:`, "Write if for when, if not for unless, and else for otherwise."},
	{`cannot read`, `^\s*(repeat|for)\b.*\btimes\b|^\s*for \d+:`, "To repeat something, write: for i in range(3):"},
	{`cannot read`, `^\s*for (each|every|all)\b`, "To do something to every foe, write: for victim in me.foes:"},
	{`cannot read`, `^\s*(el)?if .*(\bthen:?|\{)\s*$`, "End the line with just a colon, and indent the lines that belong to it."},
	{`cannot read`, `^\s*(el)?if .*(\bbetween\b|\d\.\.\d|\b(and|or) *[<>])`, "Write each test in full, as in: if die >= 3 and die <= 5:"},
	{`cannot read`, `^\s*(el)?if .*(\b(than|equals?|least|most|over|under|above|below|beats|or (more|less))\b|\d\+ *:)`,
		"Compare with signs: >= is at least, <= at most, > more than, < less than, and == equal to."},
	{`cannot read`, `^[^"#]*\b(AND|OR|NOT)\b`, "Write and, or and not in small letters."},
	{`cannot read`, `^\s*(el)?if .*\bis\b`, "Write == for is, and != for is not."},
	{`cannot read`, `&&|\|\||![^="']*$`, "Write and, or and not in words."},
	{`cannot read`, `=>|=<|<>`, "The comparisons are == != < <= > >="},
	{`cannot read`, `\*\*`, "There is no power sign. Write x * x."},
	{`cannot read`, `(\+\+|--)\s*(#|$)`, "Write += 1 or -= 1."},
	{`cannot read`, `=.*(\d\s*%\s*(of\b|$)|\bhalf\b|\bround(ed)? (up|down))`,
		"Half of x is x // 2, rounded down, or ceil(x / 2), rounded up. 30% of it is x * 30 // 100."},
	{`cannot read`, `\d\s*%\s*[,):]`, "Write a percentage as a plain number, without the %."},
	{`cannot read`, `grid\s*=\s*-?\d`, `A range goes in quotes: grid = "4..12"`},
	{`cannot read`, `^\s*defaults\([^"']`, `Settings go in quotes: defaults("a.team=hero b.team=3xgoblin")`},
	{`cannot read`, `^\s*(fighter|weapon)\(.*(\w *: *\S|, *\w+ +\d|" *=)`, `Give each number a name and =, as in: fighter("goblin", hp = 7)`},
	{`cannot read`, `^\s*(stat|option)(\s+\w|\("\w+" *[:=]|\([^"]*"\w+", *\S+, *\w+ \w)|^\w+:? +[-+]?\d\w*\s*$`,
		`It is written as in: stat("armour", 2, "Taken off the damage")`},
	{`cannot read`, `^\s*roll +["\w]|= *roll +["\w]`, `It is written as in: die = roll("2d6") + me.skill`},
	{`cannot read`, `^\s*(hurt|heal|drop|count) +["\w]`, `Brackets follow this word, as in hurt(foe, 3), heal(me, 3), drop(foe) and count("hit").`},
	{`cannot read`, `^[^"#]*\b((me|foe)['’]s|me|my|foe) +\w+\s*($|[-+*/<>=])`, "A dot joins a fighter to its stat, as in me.skill and foe.hp_left."},
	{`cannot read`, `^\s+\w+: *\S`, "To give a name a value, write =, as in: damage = 3"},
	{`want '\('|got ':'`, `^def |^\w+\(.*\):`, "A function starts as in: def end_turn(me):"},
	{`can't assign`, ``, "The name comes first, as in: total = die + me.skill"},
	{`in its grid`, ``, `A grid is written "1..5", or "5..100:5" for steps of 5, or as a list: [4, 6, 8]`},
	{`got for`, `\(.* for `, "Put square brackets round it, as in sum([... for ...])."},
	{`does not associate`, ``, "Write a < b and b < c, not a < b < c."},
	{`got '=', want ':'`, ``, "To compare, write ==. A single = assigns."},
	{`want ':'`, `^\s*else\b.*:`, "else takes no condition: use elif."},
	{`want ':'`, ``, "A line that starts with def, if, elif, else, for or while ends with a colon."},
	{`got el(se|if)`, ``, "An else or elif must line up with its if."},
	{`indent`, ``, "Lines in one block must start with the same number of spaces, and a block cannot be empty."},
	{`in string`, ``, "A closing quote is missing."},
	{`not an identifier`, `\.(def|class|pass|break|load|in|is)\b`, "The language keeps this word for itself. Give the stat another name."},
	{`want '[,)\]}]'|got end of file`, ``, "Look for a missing comma or closing bracket, here or on the line above."},
	{`cannot read.*got identifier`, ``, "To multiply, write *. A name cannot have a space in it, and a comment starts with #."},
	{`not within a function`, ``, "Indent it, so that it is inside the def above."},
	{`frozen`, ``, "What is set up at the top of the file cannot change in a fight. Use a mark for that."},
	{`referenced before assignment`, ``, "It has no value yet on this path. To keep something between actions, use a mark."},
	{`NoneType`, ``, "One of these is None: a setting that is none, or a function that ended without return."},
	{`unknown binary op: (tuple \+ list|list \+ tuple)|tuple has no \.(append|extend|remove|pop)`, `\.\w`,
		"The list in a stat cannot change. Make a copy that can, as in: attacks = list(me.attacks)"},
	{`tuple has no \.count`, ``, "To count the sixes, write: len([face for face in dice if face == 6])"},
	{`unknown binary op.*tuple|tuple.* not implemented|^tuple has no|needs dice.*, not \(`, ``,
		`rolls gives a list of faces. Its total is sum(dice), and its best die is max(dice). For just a total, write roll("2d6").`},
	{`must be a number, not \(.*,`, ``, "That is a list. For the total of some dice, write sum(dice). A decimal has a point: 1.5"},
	{`"(\d*d\d+)(\d*d\d+)+"`, ``, "Multiplying dice repeats their text. Throw them first, as in roll(me.damage) * 2."},
	{`^"(?i:my|i|self|attacker|player|enemy|defender|target|opponent)" is not defined`, ``, "The fighter who acts is me, and the other is foe."},
	{`^"(?i:yes|no|on|off)" is not defined`, ``, "Yes and no are written True and False."},
	{`^"(?i:end|endif)" is not defined`, ``, "Nothing closes an if: it ends where the indent does."},
	{`unknown binary op.*list|list.* not implemented`, ``, "For how many a list holds, write len(me.foes). For its total, write sum([...])."},
	{`^list has no|needs a fighter.*, not \[`, `\.(foes|allies|team)\b`, "That is a list of fighters. Take each in turn: for other in me.foes:"},
	{`unknown binary op: \w+ (not )?in int`, ``, "List the numbers with commas, as in: if die in (19, 20):"},
	{`^(sum|min|max|len): .*\bint\b|index operation int|^int has no`, ``,
		`This is one number, and a list is needed. rolls("2d6") gives a list of faces, and [x, y] makes one.`},
	{`index operation builtin`, ``, `Use round brackets, as in roll("2d6").`},
	{`unknown binary op: string \+ int`, `roll\("\w+" *\+`, `Add after the bracket: roll("2d6") + me.skill`},
	{`unknown binary op: string [-+] (int|float)`, `=\s*(me|foe)\.[\w.]+ *[-+]`,
		"If this stat holds dice, throw them first, as in roll(me.damage) + 2."},
	{`unknown binary op: string`, `" *% *[\w.]+ *[-+/]`, `Put brackets round the sum: "%dd6" % (me.skill + 1)`},
	{`(unknown binary op.*string|string.* not implemented)`, ``, `Text and numbers do not mix. To throw dice, write roll("d6"); to build dice, "%dd6" % number.`},
	{`(unknown binary op.*bool|bool.* not implemented)`, ``, "True and False are not numbers. Write (1 if ... else 0)."},
	{`(unknown binary op.*function|function.* not implemented)`, ``, "A function runs only when brackets follow its name, as in total(me)."},
	{`(unknown binary op.*(fighter|weapon)|(fighter|weapon).* not implemented)`, ``, "Name the number that you mean, as in me.skill. To take hit points, use hurt(foe, amount)."},
	{`format string`, ``, `Give one value for each %d, in brackets: "%dd%d" % (dice, sides). For percentile dice write d100.`},
	{`non-function`, ``, "A stat is read without brackets, as in me.skill. To multiply, write *."},
	{`got float, want int`, ``, "/ always gives a decimal. Use // to divide and round down."},
	{`int value is not iterable`, ``, "To repeat something, write: for i in range(3):"},
	{`out of range`, ``, "Lists are numbered from 0."},
	{`^hurt: `, ``, "It is written: hurt(foe, amount)"},
	{`^heal: `, ``, "It is written: heal(me, amount)"},
	{`^drop: `, ``, "It is written: drop(foe)"},
	{`^(draw|shuffle): `, ``, `It is written as in: draw(me, "luck")`},
	{`^deck: `, ``, `It is written as in: deck("luck", {"miss": 1, 0: 6, 1: 5})`},
	{`^choose: `, ``, `It is written as in: choose(me, "move", ["jab", "kick"], habit = "jab"). The habit is what a player takes without thinking.`},
	{`^choose_at_once: `, ``, `All that can follow the options is a habit for each fighter, as in: habit = ("high", "low")`},
	{`^leave: `, ``, "It is written: leave(me)"},
	{`^join: `, ``, `It is written: join(me, "skeleton")`},
	{`^finish(: | needs)`, ``, `It is written: finish("held", winner = me)`},
	{`^count: `, ``, `It is written: count("hit")`},
	{`^(stat|option|field): `, ``, `It is written as in: stat("skill", 7, "Added to every roll", grid = "4..12")`},
	{`^mark: `, ``, `It is written as in: mark("winded", False)`},
	{`^(round|floor|ceil): got`, ``, "It takes one number, and gives a whole number."},
}

func advise(message, line string) []string {
	for _, a := range advice {
		if regexp.MustCompile(a.message).MatchString(message) && regexp.MustCompile(a.line).MatchString(line) {
			return []string{a.note}
		}
	}
	return nil
}
