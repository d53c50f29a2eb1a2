package host

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// author writes rule files at random. Most of what it writes has the right
// types, so that fights get somewhere; a little does not, so that errors are met too.
type author struct {
	*rand.Rand
	forms   map[byte][]string
	text    strings.Builder
	sloppy  int  // one in so many expressions is of any type
	small   bool // few dice, so that every outcome can be listed
	depth   int
	helpers int // that can be called so far
	loops   int
}

// In a form, a letter after $ stands for an expression of that type: whole
// number, float, truth, text, list, tuple, dict, set, fighter (p), or any (a).
var forms = map[byte][]string{
	'i': {"0", "1", "2", "-3", "7", "i", "j", "i", "j", "2147483647", "-2147483648", "4611686018427387904", "LIMIT", "$p.skill", "$p.hp_left", "$p.rage", "options.bonus",
		"$p.weapon.reach", "$p.number", "fight.round", "me.tide", `$p.hp_at("arm")`, "|", `roll("d3")`, `roll("d2")`, `roll("2d2", label = "x")`, "roll($p.weapon.damage)",
		`roll("d%d" % (2 + $i % 2))`, "roll({1: 1, 5: 2})", "pick([$i, $i])", "($i + $i)", "($i - $i)", "($i * $i)", "($i // (1 + abs($i)))", "($i % (-1 - abs($i)))",
		"($i // 2)", "($i % 3)", "(-$i)", "(~$i)", "($i & $i)", "($i ^ $i)", "($i << 3)", "($i >> 1)", "min($i, $i)", "max($i, $i, $i)", "len($l)", "len($s)", "len($d)", "len($t)",
		"sum($l)", "sum([$i for i in $l])", "sum([$b for j in range(3)])", "len([i for i in $l if $b])", "($l + [1])[0]", "($l + [2])[-1]", "$d.get($i, 4)", "$d.get($s, $i)",
		"floor($f)", "ceil($f)", "round($f)", "int($f)", "($i if $b else $i)", "($i or $i)", "($i and $i)", "min($l + [3], key = lambda n: $i - n)", "max($i, $i, key = twice)",
		"(lambda n, m = 2: n * m + j)($i)", "spread($i, k = $i, *$l)", "spread(**{'n': $i})", "roll(graded, $i % 4)", "CALL", "CALL", "down($i % 4)", "counter($i)()", "TABLE[$i % 2][1]",
		"[3, 1, 2].index(1 + $i % 3)", `$s.count("a")`, `highest("2d6")`, "hash($s)", "max(d | {7: 0}, key = (d | {7: $i}).get) == 7 and 1 or 0", "min(1, 2, 3, key = {1: $i, 2: $i, 3: $i}.get)", `getattr($p, pick(["skill", "rage", "hp_left"]))`, "ROUND[$i % 2]($f)"},
	'f': {"0.5", "-1.25", "2.0", "1e300", "x", "$p.speed", "|", "($i / 4)", "($f + $i)", "($i - $f)", "($f * $f)", "($f / 3)", "($f // 2)", "($f % 1.5)", "(-$f)", "float($i % 100)",
		"min($f, $i)", `mean("d6")`, "abs($f)", "sum([$f, $i])"},
	'b': {"True", "False", "$p.standing", "$p.angry", "|", "($i < $i)", "($i <= $f)", "($f > $i)", "($i >= $i)", "($a == $a)", "($a != $a)", "($s < $s)", "($t <= $t)", "($l > $l)", "($b < $b)",
		"($i in $l)", "($a not in (1, 2.0, 'a', None))", "($s in $s)", "($i in $d)", "($t in $d)", "($i in $e)", "($i in range(0, 9, 2))", "($i in range($i % 5 - 2, $i % 5))", "(not $a)", "($b and $b)", "($b or $b)", "bool($a)",
		"any($l)", "all([$b for i in $l])", `$s.startswith("a")`, "($p == $p)", "($p in me.foes)", "($e <= $e)", `hasattr($p, "rage")`, `(roll("d2") == 1)`},
	's': {`"a"`, `""`, `"ab"`, "s", "$p.weapon.name", "$p.name", "|", "($s + $s)", `("%d:%s" % ($i, $a))`, `("%s" % ($a,))`, "str($a)", "repr($t)", "type($a)", "$s.upper()", "$s[:2]", "($s * 2)", `("z" * 300)`,
		`"-".join([str(i) for i in $l])`, `"{} {k}".format($a, k = $i)`, `pick(("x", "y"))`, `getattr($p.weapon, "damage")`},
	'l': {"[]", "[1, 2]", "l", "l", "LIST", "|", "[$i, $i]", "($l + $l)", "($l * 2)", "$l[1:]", "$l[:-1]", "$l[::-1]", "sorted($l)", "sorted($l, reverse = $b)", "sorted($l, key = lambda n: n % 3, reverse = True)",
		"sorted($l, key = twice)", "[$i for i in $l]", "[i + j for i in range(2) for j in $l if $b]", "[i - j for i, j in zip($l, $l)]", "[i * j for i, j in enumerate($l)]", "[i * j for i, j in enumerate($d.values(), $i % 3 - 1)]", "list(range($i % 4))", "list(range(5, $i % 3, -2))",
		"reversed($l)", `list(rolls("2d3"))`, `[roll("d2") for i in range(3)]`, "[p.hp_left for p in $p.team]", "[p.number for p in $p.allies]", "list($e)", "$d.values()", "[len(w) for w in $s.split('a')]", "[ord(c) for c in $s[:3].elems()]",
		"[len(c) for c in sorted(($s[:3] + 'é').elems())]", "[len(w) for w in $s.partition('a')]"},
	't': {"()", "(1, 2)", "t", "$p.wounds", "|", "($i, $i)", "($i,)", "tuple($l)", "($t + $t)[:5]", `rolls("3d2kh2")`},
	'd': {"{}", "d", "d", "DICT", "|", "{$i: $i}", "{'a': $i, (1, 2): $i, 2.0: 1}", "{i: $i for i in $l}", "{i: 1 for i in range(20)}", "dict($d, k = $i)", "($d | $d)", "dict($d.items())",
		"dict(a = $i, b = $i)", "dict(zip($l, $l))", "dict([(1, $i), [1.0, $i], ($t, 3)])"},
	'e': {"set()", "e", "|", "set($l)", "($e | $e)", "($e - $e)", "($e & $e)", "set([1.0, 2, 1, $t])", "set($d)", "$e.union($l)"},
	'p': {"me", "foe", "me", "foe", "|", "pick(me.team)", "min(foe.team, key = lambda p: p.hp_left)", "(me if $b else foe)"},
	'a': {"None", "$i", "$f", "$s", "$t", "$b", "|", "$l", "$d", "$e", "$p", "($a, $s)", "[$a]", "[twice][0]", "range(3)", "b'x'", "[me.weapon][0]"},
}

var statements = []string{
	"i = $i", "j = $i", "i += $i", "j *= $i % 5", "x = $f", "s = $s[:400]", "l = list($l)[:6]", "l = l[:6]; l += $l[:3]", "l.append($i)", "l.extend($t)", "l.insert(1, $i)", "i = (l + [0]).pop()", "l and l.pop(0)",
	"alias = l; alias.append($i)", "t = $t", "i, j = $i, $i", "[i, (j, x)] = [$i, ($i, $f)]", "d = dict($d)", "d[$i] = $i", "d[$t] = d.get($t, 0) + 1", "d.setdefault($s, $i)", "d.pop($i, 0)", "i = d.pop(2.0, 5)", "d.update($d)", "d.update([($i, 1), (1, $i)])", "d |= $d",
	"e.add($i)", "e.discard($i)", "l = [1, 2]; l[$i % 2] += $i", "hurt($p, $i % 4)", "hurt(foe, $i % 3)", "hurt(foe, 1)", `hurt($p, $i % 3, at = pick(["arm", "head", "body"]))`, "heal($p, $i % 3)", "$b and $b and $b and drop($p)",
	`count("attack")`, `count("hit", $p)`, `count("many", times = $i % 3)`, `count("n%d" % ($i % 2))`, "$p.rage = $i % 3", "me.tide += $i % 2", "$p.angry = $b", "$p.wounds = tuple([i % 2 for i in $t])[:2]", "print($a, $a)",
	"NOTE", "NOTE", "NOTE",
}

// slips are statements that may well fail.
var slips = []string{"i = $l[$i]", "i = $d[$a]", "i, j = $a", "LIST.append(1)", "DICT[1] = 2", "i = late", "for i in l: l.append(1)", "for i in d: d[9] = 1", "$a.nothing()", "i = $a.skil", "twice($i, $i)",
	"spread(k = 1)", "me.skill = 1", "me.rage = $a", "hurt($a, $a)", "i = $a($i)", "i = $i // ($i % 2)", "roll(graded, $a)", "roll(loud, 1)", "roll(listy)", "i = {1: 1, $i: 2}", "l = sorted([$a, $a, $a])", "i = min($a, key = lambda n: -n)", "pick($l)",
	"d.pop($t)", "DICT.pop(1)", "for i in d: d.update({})", "d.update([(5, 5), $a])", "d = dict($a)", "e = set($a)", "d = $d & $d", "s = ','.join($a)", "i = getattr(me, $s)", "x = sum([$a, $a])",
	"i = max($l, key = d.get)", "i = max([1, 2], key = $a)", "l = list($a.elems())"}

func (a *author) expand(form string) string {
	var out strings.Builder
	for i := 0; i < len(form); i++ {
		if form[i] == '$' {
			i++
			out.WriteString(a.expression(form[i]))
		} else {
			out.WriteByte(form[i])
		}
	}
	return out.String()
}

func (a *author) expression(kind byte) string {
	if a.sloppy > 0 && a.IntN(a.sloppy) == 0 {
		kind = 'a'
	}
	all := a.forms[kind]
	a.depth++
	defer func() { a.depth-- }()
	for {
		form, simple := "", true
		at := a.IntN(len(all))
		for _, earlier := range all[:at+1] {
			form, simple = earlier, simple && earlier != "|"
		}
		switch {
		case form == "|", !simple && a.depth > 3, a.small && a.depth > 1 && (strings.Contains(form, "roll") || strings.Contains(form, "pick")) && a.IntN(3) > 0:
		case form == "CALL" && a.helpers > 0:
			return a.expand(fmt.Sprintf("helper%d(me, foe, $i)", a.IntN(a.helpers)))
		case form != "CALL":
			return a.expand(form)
		}
	}
}

func (a *author) one(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) line(indent int, form string) {
	a.text.WriteString(strings.Repeat("    ", indent) + a.expand(form) + "\n")
}

func (a *author) block(indent, length int) {
	for range length {
		switch n := a.IntN(20); {
		case n < 2 && indent < 3:
			a.line(indent, "if $b:")
			a.block(indent+1, 2)
			a.line(indent, "elif $a:")
			a.block(indent+1, 1)
		case n < 4 && indent < 3:
			a.line(indent, []string{"for i in range($i % 3):", "for j in list($l)[:3]:", "for i, j in [(1, 2), ($i, $i)]:", "for i in range(-1, 1):"}[a.IntN(4)])
			a.loops++
			a.block(indent+1, 2)
			a.loops--
		case n == 4 && indent < 3 && !a.small:
			a.line(indent, `while roll("d3") == 1:`)
			a.loops++
			a.block(indent+1, 1)
			a.loops--
		case n == 5 && a.loops > 0:
			a.line(indent, "if $b: "+[]string{"break", "continue", "return $i"}[a.IntN(3)])
		case n == 6 && a.sloppy > 0:
			a.line(indent, slips[a.IntN(len(slips))])
		default:
			// What was worked out must show in the totals, or a wrong value would go unseen.
			a.line(indent, strings.Replace(statements[a.IntN(len(statements))], "NOTE", `count("seen", times = hash(str([$a, i, j, x, s, l, t, d, e])) % 7)`, 1))
		}
	}
}

func (a *author) function(head, result string, length int) {
	a.line(0, head)
	a.line(1, `i, j, x, s, l, t, d, e = 1, 2, 0.25, "a", [3], (1,), {1: 2}, set([1])`)
	if strings.HasSuffix(head, "(me):") {
		a.line(1, "foe = (me.foes + [me])[0]")
	}
	a.line(1, "if me.skill > 100: late = 1")
	a.block(1, length)
	a.line(1, "return "+result)
}

const prelude = `
stat("hp", 4)
stat("skill", 2)
stat("speed", 1.5)
option("bonus", 3)
weapon("axe", damage = "d3", reach = 1)
weapon("bow", damage = "1d2+1", reach = 4)
fighter("ann", skill = 5)
fighter("bob", weapon = "bow", hp = 3)
mark("rage", lambda me: me.skill % 3)
mark("angry", False)
mark("wounds", ())
mark("tide", 0, shared = True)
location("arm", hp = 2, fells = False)
location("head", hp = 3)
location("body")
LIMIT = 1 << 40
LIST = [n * n for n in range(4)]
DICT = {n: -n for n in range(15)}
TABLE = ((1, 2), [3, 4])
ROUND = [floor, lambda v: ceil(v)]
def twice(n): return n * 2
def spread(n, *more, k = 1, **rest): return n + len(more) * k + len(rest)
def graded(n): return n + roll("d2")
def loud(n): count("hit")
def listy(): return [roll("d2")]
def down(n): return 0 if n <= 0 else roll("d2") + down(n - 1)
def counter(start):
    box = [start]
    def more():
        box[0] += 1
        return box[0]
    more()
    return more
`

// randomRules returns a rule file and settings for it.
func randomRules(seed uint64, small bool) (text, settings string) {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 7)), forms: forms, small: small, sloppy: []int{0, 0, 150}[seed%3]}
	a.text.WriteString(prelude)
	size := 6
	if small {
		size = 2
	}
	for ; a.helpers < size/2; a.helpers++ {
		a.function(fmt.Sprintf("def helper%d(me, foe, n):", a.helpers), "$i + n", size/2)
	}
	a.function("def act(me, foe):", "$a", size+1)
	for _, hook := range []string{"start_round", "start_turn", "end_turn", "end_round", "fallen_turn", "initiative"} {
		if a.IntN(5) == 0 {
			a.function("def "+hook+"(me):", "$i % 3", 1)
		}
	}
	for _, hook := range []string{"start_fight", "each_round"} {
		if a.IntN(5) == 0 {
			a.function("def "+hook+"(a, b):\n    me, foe = "+a.one("a, b", "b, a"), "None", 1)
		}
	}
	one := a.one
	return a.text.String(), fmt.Sprintf("a.team=%s b.team=%s fight.turns=%s fight.initiative=%s a.targeting=%s", one("ann", "ann+bob"), one("bob", "2xbob"),
		one("sides", "fighters", "alternate"), one("once", "each_round", "b", "simultaneous", "at_once"), one("first", "random", "weakest"))
}
