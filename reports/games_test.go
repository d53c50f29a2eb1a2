package reports

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// A shape is a kind of game that some sentence has been false for. In its rules and settings, {1..3} stands for a
// random whole number, and {x|y} for one of the texts. Every report on it must have says, and none of never.
type shape struct {
	name, rules, settings string
	says, never           []string
}

const (
	fighters = `
stat("skill", {2..4}, grid = "1..6")
stat("hp", {2..4})
`
	armed = `
weapon("sword", damage = "{d3|d4}", to_hit = 0)
weapon("club", damage = "{d2|d6}", to_hit = {-2..1})
weapon("knife", damage = "1", to_hit = {1..3})
option("target", {8..10}, alternatives = [7, 12])
`
	swing = `
def swing(me, foe):
    count("attack", me)
    face = roll("d10")
    if face == 1:
        count("fumble", me)
    elif face + me.skill + me.weapon.to_hit >= options.target:
        count("hit", me)
        if face == 10:
            count("crit", me)
        hurt(foe, roll(me.weapon.damage))
`
	swings = swing + "act = swing\n"
	teams  = `
stat("skill", 3)
stat("hp", 1)
fighter("knight", skill = {4..6}, hp = {2..3})
fighter("page")
fighter("imp", skill = {2..3})
defaults("a.team=knight+page b.team={2..3}ximp")
def act(me, foe):
    count("attack")
    if roll("d6") <= me.skill:
        count("hit")
        hurt(foe, 1)
`
)

var shapes = []shape{
	{name: "plain", rules: fighters + armed + swings, never: []string{"defence included", "defence too", "differently"}},
	{name: "uneven", rules: fighters + armed + swings, settings: "{a.weapon=club|b.hp=6|a.skill=6|fight.initiative=b|b.count=2}"},
	{
		name: "only the hero rolls",
		rules: fighters + armed + swing + `
stat("monster", False)
defaults("b.monster=true")
def act(me, foe):
    if me.monster:
        hurt(foe, 1)
    else:
        swing(me, foe)
`,
		says: []string{"Side b's skill changes nothing"}, never: []string{"equal", "dominate", "The best weapon", "one step more"},
	},
	{
		name: "one side by number",
		rules: fighters + armed + swing + `
stat("threat", 0)
defaults("b.threat=1")
def act(me, foe):
    if me.threat:
        hurt(foe, me.threat)
    else:
        swing(me, foe)
`,
		says: []string{"Side b's skill changes nothing"}, never: []string{"equal", "dominate", "The best weapon"},
	},
	{
		name: "no damage",
		rules: fighters + `
def act(me, foe):
    count("attack")
    if roll("d{8..12}") <= me.skill:
        count("hit")
        drop(foe)
`,
		never: []string{"or less", "damage per attack", "Damage per attack"},
	},
	{
		name:  "nothing happens",
		rules: fighters + "def act(me, foe):\n    count('attack')\n", settings: "fight.max_rounds={3..5}",
		says: []string{"100% are unfinished"}, never: []string{"n/a of the wins", "or less"},
	},
	{
		name:  "exchanges",
		rules: fighters + armed + swing + "def exchange(a, b):\n    swing(a, b)\n    swing(b, a)\n",
		says:  []string{"draws"}, never: []string{"goes first", "oing first", "triking first"},
	},
	{name: "draws", rules: fighters + armed + swings, settings: "fight.initiative=simultaneous {a.skill=6|a.hp=2}", says: []string{"draws"}},
	{
		name: "stalls", rules: fighters + armed + swings, settings: "options.target=11 fight.max_rounds={6..9} a.skill=2 b.skill=1",
		says: []string{"are unfinished after"},
	},
	{name: "healing", rules: fighters + armed + swings + "def end_round(me):\n    heal(me, 1 if roll('d{3..6}') == 1 else 0)\n"},
	{
		name: "a duel that is called off",
		rules: fighters + armed + swings + `
def end_round(me):
    if fight.round >= {2..3} and me.hp_left < me.hp:
        finish("truce"{|, winner = me})
`,
		says: []string{"end as “truce”"}, never: []string{"both sides fall"},
	},
	{
		name: "a team that runs",
		rules: teams + `
def start_turn(me):
    if me.name == "imp" and len(me.allies) < me.count - 1 and roll("d{2..3}") == 1:
        leave(me)
def end_round(me):
    if fight.round == {2..4}:
        finish("dawn")
`,
		says: []string{"of b's fighters leave", "“dawn”"}, never: []string{"both sides fall"},
	},
	{
		name: "a team that grows",
		rules: teams + `
def each_round(a, b):
    if fight.round == 1:
        join(b, "page")
`,
		settings: "b.team=imp", says: []string{"join b"}, never: []string{"of its 1 hit"},
	},
	{
		name: "decisions",
		rules: `
stat("skill", 2, grid = "1..3")
stat("hp", {2..3})
def act(me, foe):
    count("attack")
    wild = choose(me, "wild", [False, True])
    if roll("d{4..6}") <= me.skill + (0 if wild else 1):
        count("hit")
        hurt(foe, 2 if wild else 1)
`,
		settings: "fight.max_rounds=20 {a.hp=2|b.play=habit}", says: []string{"as well as can be"},
	},
	{
		name: "a decision to run",
		rules: `
stat("hp", {2..3})
stat("raider", False)
defaults("a.raider=true fight.max_rounds=12")
def act(me, foe):
    count("attack")
    hurt(foe, roll("d2") - 1)
def end_round(me):
    if me.raider and choose(me, "run", [False, True]):
        leave(me)
def payoff(me, result):
    return 0.{3..5} if me.hp_left and not me.standing else 1 if me.hp_left else 0
`,
		says: []string{"for a mean payoff of", "a decides as well as can be"}, never: []string{"etween equals"},
	},
	{name: "a team that decides", rules: teams, settings: "b.team=imp+page a.targeting=choose fight.max_rounds=20", says: []string{"a decides as well"}},
	{name: "only hit points", rules: `
stat("hp", {3..5})
def act(me, foe):
    count("attack")
    hurt(foe, roll("d{2..4}") - 1)
`, says: []string{"chance to win rises"}},
	{name: "teams", rules: teams, settings: "{a.targeting=weakest|b.targeting=random|fight.turns=alternate}", never: []string{"equal", "healed"}},
	{name: "even teams", rules: teams, settings: "a.team=2ximp b.team=imp", says: []string{"The fight is about even at 2 × imp"}},
	{name: "teams that draw", rules: teams, settings: "fight.initiative=simultaneous fight.max_rounds={3..6}"},
}

var blank = regexp.MustCompile(`\{(-?\d+)\.\.(\d+)\}|\{([^{}:]*\|[^{}]*)\}`)

// fill makes one game of a shape's text.
func fill(text string, random *rand.Rand) string {
	return blank.ReplaceAllStringFunc(text, func(found string) string {
		parts := blank.FindStringSubmatch(found)
		if choices := strings.Split(parts[3], "|"); len(choices) > 1 {
			return choices[random.IntN(len(choices))]
		}
		least, _ := strconv.Atoi(parts[1])
		most, _ := strconv.Atoi(parts[2])
		return strconv.Itoa(least + random.IntN(most-least+1))
	})
}
