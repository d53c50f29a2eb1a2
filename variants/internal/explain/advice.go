package explain

import "regexp"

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
	{`^(cannot (work out|compare) (\S+ \S+ )?)(int|float)\b`, "${1}a number"},
	{`^(cannot (work out|compare) .* )(int|float)$`, "${1}a number"},
	{`^(cannot (work out|compare) .*)\bstring\b`, "${1}text"},
	{`^(cannot (work out|compare) .*)\bNoneType\b`, "${1}None"},
}

func reword(message string) string {
	for _, r := range rewordings {
		message = regexp.MustCompile(r.pattern).ReplaceAllString(message, r.with)
	}
	return message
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
	{`cannot read`, `^\s*(el)?if .*\bis\b`, "Write == for is, and != for is not."},
	{`cannot read`, `&&|\|\||![^="']*$`, "Write and, or and not in words."},
	{`cannot read`, `=>|=<|<>`, "The comparisons are == != < <= > >="},
	{`cannot read`, `\*\*`, "There is no power sign. Write x * x."},
	{`cannot read`, `(\+\+|--)\s*(#|$)`, "Write += 1 or -= 1."},
	{`cannot read`, `\d\s*%\s*[,):]`, "Write a percentage as a plain number, without the %."},
	{`cannot read`, `grid\s*=\s*-?\d`, `A range goes in quotes: grid = "4..12"`},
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
	{`^drop: `, ``, "It is written: drop(foe)"},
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
