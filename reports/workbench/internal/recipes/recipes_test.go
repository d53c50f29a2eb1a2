package recipes_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"riposte/docs"
	"riposte/reports/workbench/internal/gametest"
	"riposte/reports/workbench/internal/recipes"
	"riposte/variants"
)

type metrics = gametest.Metrics

// game is the manual's, a built-in one, or what some answers write.
func game(t *testing.T, name string) string {
	if name == "manual" {
		_, text, _ := strings.Cut(strings.ReplaceAll(docs.Recipes, "\r", ""), "```python\n")
		text, _, _ = strings.Cut(text, "```")
		return text
	}
	if text, found := variants.Source(name); found {
		return string(text)
	}
	return gametest.Started(t, name)
}

func recipe(t *testing.T, title string) recipes.Recipe {
	t.Helper()
	i := slices.IndexFunc(recipes.All(), func(r recipes.Recipe) bool { return r.Title == title })
	if i < 0 {
		t.Fatalf("there is no recipe %q", title)
	}
	return recipes.All()[i]
}

func with(t *testing.T, text string, titles ...string) string {
	t.Helper()
	for _, title := range titles {
		next, _, err := recipe(t, title).Add(text)
		if err != nil {
			t.Fatalf("%s: %v, in:\n%s", title, err, text)
		}
		text = next
	}
	return text
}

// plain is a game's first attack, worked out by hand.
type plain struct {
	name            string
	hit, damage     float64 // the chance, and the mean of a hit
	stopped, stuns  float64 // of a hit: what armour of 1 takes, and the chance of 5 or more
	fumble          float64
	critical, pairs float64 // the chance of a hit in the critical range, and with doubles; 0 where it is refused
	narrow, wounded float64 // the chance of a hit by 2 or less, and of any hit with 1 less skill
	isRolledAgainst bool
}

// In starter, a hit with an attack of t is one in which the defence is below t. The
// defences below 11 and 12 are 33 and 35 of 36; below 2, 4, 6, 8 and 10 they are 0, 3, 10, 21 and 30.
var plains = []plain{
	{"manual", 21. / 36, 3.5, 1, 2. / 6, 0, 3. / 36, 3. / 36, 15. / 36, 15. / 36, false},
	{"starter", 575. / 1296, 2, 1, 0, 126. / 1296, (2*33 + 35) / 1296., (0 + 3 + 10 + 21 + 30 + 35) / 1296.,
		(140 + 125) / 1296., 435. / 1296, true},
	{"dice=d20 fumble=turn", 0.55, 3.5, 1, 2. / 6, 0.05, 0.1, 0, 0.15, 0.5, false},
	{"dice=d100 test=under damage=5", 0.6, 5, 1, 1, 0, 0.1, 0.05, 0.03, 0.59, false},
	// Of 3d6's 135 ways to 11 or less, 78 have no pair: 123 to 126, 134 to 136, 145, 146, 234 to 236 and 245, in 6 orders.
	{"dice=3d6 test=under", 135. / 216, 3.5, 1, 2. / 6, 0, 20. / 216, (135 - 78) / 216., (27 + 27 + 25) / 216., 0.5, false},
	{"dice=d20 test=parry", 0.6 * 0.4, 3.5, 1, 2. / 6, 0, 0.1 * 0.4, 0, 0.15 * 0.4, 0.55 * 0.4, true},
	{"dice=4d6 test=pool", 65. / 81, 3.5, 1, 2. / 6, 0, 1. / 81, 0, (32 + 24) / 81., 19. / 27, false},
}

func TestEachRecipeAgainstSumsByHand(t *testing.T) {
	t.Parallel()
	const first, twoRounds = gametest.FirstTurn, " fight.initiative=a fight.max_rounds=2 both.hp=40 "
	for _, g := range plains {
		text, tested := game(t, g.name), map[string]bool{}
		want := func(title, settings string, m metrics) {
			t.Helper()
			tested[title] = true
			gametest.Want(t, with(t, text, title), settings, m)
		}
		p, dealt := g.hit, g.hit*g.damage
		want("Advantage", first+"a.disadvantage=true", metrics{"a.hit": p})
		if !g.isRolledAgainst {
			want("Advantage", first, metrics{"a.hit": 1 - (1-p)*(1-p)})
			want("Advantage", first+"a.advantage=false a.disadvantage=true", metrics{"a.hit": p * p})
		}
		want("Fate points", first+"b.hp=4", metrics{"a.win": p}) // any hit then fells b, if the point is well spent
		want("Fate points", first+"a.always.spend_fate=true", metrics{"a.damage": dealt + p*3})
		miss := 1 - p - g.fumble
		want("Rerolls", first, metrics{"a.hit_per_duel": p + miss*p, "a.reroll_per_duel": miss})
		// The defender's d20 is higher in 190 ways of 400, and still higher by 2 in 171.
		want("An opposed roll", first, metrics{"a.hit": p * 210 / 400, "a.damage": dealt * 210 / 400})
		want("An opposed roll", first+"a.agility=3", metrics{"a.hit": p * 229 / 400})
		want("A critical range", first, metrics{"a.crit": g.critical, "a.damage": dealt + g.critical*g.damage})
		if tested["Doubles"] = true; g.pairs > 0 {
			want("Doubles", first, metrics{"a.doubles": g.pairs, "a.damage": dealt + g.pairs*g.damage})
		} else if _, _, err := recipe(t, "Doubles").Add(text); err == nil {
			t.Errorf("%s has no doubles to count", g.name)
		}
		want("Weapons", first+"a.weapon=axe", metrics{"a.damage": p * 5.5})
		// b's attack hurts a by 0 here, so all that a takes is from the recipe.
		harmless := map[bool]string{true: "options.wound=0", false: "b.damage=0"}[g.name == "starter"]
		want("Success at a cost", first+harmless, metrics{"a.partial": g.narrow, "a.damage_taken": g.narrow * 2.5})
		want("A counterattack", first+harmless, metrics{"a.foe_riposte": miss, "a.damage_taken": miss * 2.5})
		hurtFirst := with(t, text, "Wound penalties") + "def start_round(me):\n    hurt(me, 7 if me.hp == 30 else 3)\n"
		gametest.Want(t, hurtFirst, first+"a.hp=30", metrics{"a.hit": g.wounded})
		tested["Wound penalties"] = true
		want("Exploding dice", first, metrics{"a.damage": dealt + p*4.2}) // 3.5 × 6/5
		want("Uses a day", first, metrics{"a.damage": dealt + p*7})
		want("Armour", first, metrics{"a.damage": dealt - p*g.stopped})
		want("A pool of successes", first+"b.soak=1", metrics{"a.damage": dealt - p*g.stopped/3})
		want("A condition that lasts", first, metrics{"b.damage_taken": dealt + p})
		want("Stunning", first, metrics{"b.attack_per_duel": 1 - p*g.stuns})
		want("Regeneration", first+"both.hp=20", metrics{"b.hp_left": 20 - dealt + p})
		want("An area attack", first+"b.count=3", metrics{"a.damage_per_duel": 3 * 3.5, "a.attack_per_duel": 0})
		want("Initiative", "fight.max_rounds=1 a.speed=20 both.hp=1", metrics{"a.win": p})
		want("A skill check", first, metrics{"a.hit": p}) // whose own chances are checked with the command
		want("Teams", first, metrics{"a.attack_per_duel": 2})
		want("Extra attacks", first+"b.hp=1", metrics{"a.attack_per_duel": 2 - p})
		if g.damage == 3.5 {
			// At 7 hit points, a blow of 4, 5 or 6 leaves half or fewer. 2d6 is over 8 in 10 ways.
			want("Morale", first+"b.hp=7", metrics{"a.win": p * 0.5 * 10 / 36})
			want("Healing", first+"b.hp=7 b.cure=1d2", metrics{"b.healing": p * 0.5 * 1.5, "b.attack_per_duel": 1 - p*0.5})
		} else {
			hp := map[float64]string{2: "b.hp=4", 5: "b.hp=10"}[g.damage]
			want("Morale", first+hp, metrics{"a.win": p * 10 / 36})
			want("Healing", first+hp+" b.cure=1d2", metrics{"b.healing": p * 1.5, "b.attack_per_duel": 1 - p})
		}
		if g.fumble == 0 { // what is spent stays spent
			want("Uses a day", twoRounds+"a.smites=1", metrics{"a.smite_per_duel": 1 - (1-p)*(1-p)})
			want("An area attack", twoRounds, metrics{"a.blast_per_duel": 1, "a.attack_per_duel": 1})
			// Poison bites in the second round after a hit in either, and with one turn of it only after the second.
			want("A condition that lasts", twoRounds, metrics{"b.damage_taken": 2*dealt + p + 1 - (1-p)*(1-p)})
			want("A condition that lasts", twoRounds+"a.venom=1", metrics{"b.damage_taken": 2*dealt + 2*p})
		}
		for _, r := range recipes.All() {
			if !tested[r.Title] {
				t.Errorf("%s is not checked", r.Title)
			}
		}
	}
	// The better of two d4s is 1, 2, 3 or 4 in 1, 3, 5 and 7 ways, and beats a d4 in 0, 1, 2 and 3.
	gametest.Want(t, with(t, game(t, "dice=d4 test=opposed"), "Advantage"), first, metrics{"a.hit": (3 + 10 + 21) / 64.})
}

func TestHealingGoesToOneWhoStands(t *testing.T) {
	text := with(t, game(t, "test=always damage=3 hp=4"), "Healing")
	// The first of b's two is left at 1, and one cure lifts it over half. Felled, it gets none.
	gametest.Want(t, text, gametest.FirstTurn+"b.count=2 b.cure=2", metrics{"b.healing": 2, "b.attack_per_duel": 1})
	gametest.Want(t, text, gametest.FirstTurn+"b.count=2 a.damage=4", metrics{"b.healing": 0, "b.attack_per_duel": 1})
}

func TestDamageIsAddedThenDoubledThenStoppedInAnyOrder(t *testing.T) {
	titles := []string{"Armour", "A critical range", "Uses a day"}
	for range 2 {
		for range 3 {
			titles = append(titles[1:], titles[0])
			want := metrics{"a.damage": 0.45*(3+7-1) + 0.1*(2*(3+7)-1)}
			gametest.Want(t, with(t, game(t, "damage=3"), titles...), gametest.FirstTurn, want)
		}
		slices.Reverse(titles)
	}
}

func TestRecipesGoTogetherAndOnlyOnce(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for name, refused := range map[string]string{
		"starter": "", "dice=2d6 test=opposed margin=yes fumble=turn": "", "dice=d100 test=parry fumble=miss": "",
		"dice=3d6 test=under armour=rolled critical=double sides=teams": "A critical range, Armour, Teams",
		"dice=5d10 test=pools armour=deflects damage=1":                 "Armour, Doubles",
		"test=always": "A counterattack, A critical range, Advantage, Doubles, Rerolls, Success at a cost, Wound penalties",
	} {
		for range 3 {
			text, left := game(t, name), []string{}
			for _, i := range random.Perm(len(recipes.All())) {
				r := recipes.All()[i]
				next, _, err := r.Add(text)
				if err != nil {
					left = append(left, r.Title)
					continue
				}
				text = next
				if _, _, err := r.Add(text); err == nil || !strings.Contains(err.Error(), "already have") {
					t.Errorf("%s, added twice: %v", r.Title, err)
				}
			}
			if slices.Sort(left); strings.Join(left, ", ") != refused || strings.Count(text, "hurt(foe") != 1 {
				t.Errorf("%s refused %q, or deals its damage twice:\n%s", name, left, text)
			}
			gametest.Play(t, text, "fight.max_rounds=1000 both.play=random", 50)
		}
	}
}

func TestAnyBuiltInRulesTakeARecipeOrSayWhyNot(t *testing.T) {
	t.Parallel()
	for _, name := range variants.AllNames() {
		for _, r := range recipes.All() {
			if text, _, err := r.Add(game(t, name)); err == nil {
				gametest.Play(t, text, "fight.max_rounds=2000 both.play=random", 10)
			}
		}
	}
}

const small = "stat('hp', 9)\ndef act(me, foe):\n\tcount('attack')\n\tx = roll('d4', label = 'attack')\n" +
	"\tif 3 - x >= 1:\n\t\tcount('hit')\n\t\thurt(foe, (1 + 1) * 2)  # é\ndef end_round(me):\n\treturn"

func TestRulesWrittenByHand(t *testing.T) {
	text := with(t, small, "Advantage", "Armour", "Regeneration", "Rerolls")
	gametest.Want(t, text, gametest.FirstTurn, metrics{"b.hp_left": 9 - 15./16*2})
	if strings.Count(text, "def end_round") != 1 || strings.Contains(text, "    ") || !strings.Contains(text, "damage)  # é") {
		t.Error(text)
	}
	if _, lines, _ := recipe(t, "Armour").Add(small); !slices.Equal(lines, []int{3, 4, 10, 11, 12}) {
		t.Errorf("the new lines are %v", lines)
	}
	for _, c := range [][4]string{
		{"Armour", "'hp', 9)", "'hp', 9", "mistake"},
		{"Armour", "'hp', 9)", "'hp', 9)\nstat('armor', 1)", "already have"},
		{"Armour", "# é", "\n\t\thurt(foe, 1)", "more than one line like hurt"},
		{"Armour", "\n\t\tcount('hit')\n\t\t", " ", "a line of its own"},
		{"Advantage", "3 - x >= 1", "x % 2 == 0 or abs(x - 2) > 1", "not clear"},
		{"Advantage", ", label = 'attack'", "", "needs a line like die ="},
		{"A counterattack", "# é", "\n\telse:\n\t\thurt(me, 1)", "on a miss"},
		{"Rerolls", "\tcount('attack')", "\tx = 0\n\tcount('attack')", "x to be worked out below"},
		{"An area attack", "\tcount('attack')", "\thurt(foe, 1)\n\tcount('attack')", "before the foe is hurt"},
		{"Wound penalties", "", "", "stat called skill"},
		{"Weapons", "", "", "from one setting"},
		{"Success at a cost", "", "", "does not fit"},
		{"Initiative", "act(me", "exchange(me", "def act(me, foe)"},
	} {
		if _, _, err := recipe(t, c[0]).Add(strings.Replace(small, c[1], c[2], 1)); err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}

// Each of these games is told in two sentences, and made with the questions, recipes and settings alone.
func TestGamesOfTwoSentences(t *testing.T) {
	// Roll 2d6 + 1: on 10 or more deal a d8, on 7 to 9 deal it and take a d4, and on less take a d6. Armour stops 1 of the d8.
	text := with(t, game(t, "dice=2d6 damage=d8 armour=stops"), "Success at a cost", "A counterattack")
	gametest.Want(t, text, gametest.FirstTurn+"both.skill=1 both.defence=7 both.riposte=1d6 b.damage=0",
		metrics{"a.hit": 26. / 36, "a.partial": 16. / 36, "a.damage_taken": 16./36*2.5 + 10./36*3.5})
	// Attacks always hit, for the weapon's die less armour. Three heroes with swords meet a band with axes.
	text = with(t, game(t, "test=always armour=stops sides=teams hp=90"), "Weapons")
	gametest.Want(t, text, gametest.FirstTurn+"b.weapon=axe", metrics{"a.damage_per_duel": 3 * 3.5, "b.damage_per_duel": 4 * 4.5})
	// Both throw two d10s for 7 or more, and each success to spare is a wound. Each wound costs a die.
	// 0, 1 and 2 successes have chances of 0.36, 0.48 and 0.16. With one die left, b hits on a success against none.
	text = with(t, game(t, "dice=2d10 test=pools damage=0 margin=yes hp=5"), "Wound penalties")
	one, two := 0.48*0.36+0.16*0.48, 0.16*0.36
	gametest.Want(t, text, gametest.FirstTurn+"options.success=7 options.wound_step=1",
		metrics{"a.damage": one + 2*two, "b.hit": (1-one-two)*(one+two) + one*0.4*0.36})
}
