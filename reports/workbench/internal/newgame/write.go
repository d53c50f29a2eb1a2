package newgame

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"riposte/variants/dice"
)

//go:embed game.star.tmpl
var layout string

// Problem is an answer that cannot be used.
type Problem struct{ Key, Text string }

func (p *Problem) Error() string { return p.Text }

// game is what the template is told.
type game struct {
	numbers
	Is           map[string]string // the answers, by key
	HP, MinionHP int

	Dice           string
	Sides, Success int  // of a pool's dice
	HasFaces       bool // the attack is a few like dice, whose faces a rule may ask about
	Damage         string
	IsDamageRolled bool
}

// Write returns a name that is fit for a file, and the rules. A question that
// is left out has its usual answer. A bad answer is a *Problem.
func Write(answers map[string]string) (name, text string, err error) {
	g := game{Is: map[string]string{}}
	for _, q := range Questions {
		answer, given := answers[q.Key]
		if !given {
			answer = q.Usual
		}
		if q.Choices != nil && !slices.ContainsFunc(q.Choices, func(c Choice) bool { return c.Value == answer }) {
			return "", "", &Problem{q.Key, "Choose one of these."}
		}
		g.Is[q.Key] = strings.Join(strings.Fields(answer), " ")
	}
	if err := cmp.Or(g.readAttack(), g.readDamage(), g.readHP()); err != nil {
		return "", "", err
	}
	var out strings.Builder
	err = template.Must(template.New("").Parse(layout)).Execute(&out, g)
	return fileName(g.Is["name"]), out.String(), err
}

var unfitForAFile = regexp.MustCompile(`[\pC/\\:*?"<>| ]+`)

func fileName(typed string) string {
	letters := []rune(unfitForAFile.ReplaceAllString(strings.TrimSuffix(typed, ".star"), " "))
	return cmp.Or(strings.Trim(string(letters[:min(len(letters), 50)]), " .-"), Questions[0].Usual)
}

// typedDice also gives the dice in the parser's own spelling, so that nothing typed reaches the file.
func (g *game) typedDice(key string) (d *dice.Dice, spelt string, err error) {
	if g.Is[key] == "" {
		return nil, "", &Problem{key, "Write some dice here, such as 2d6."}
	}
	if d, err = dice.Parse(g.Is[key]); err != nil {
		return nil, "", &Problem{key, err.Error()}
	}
	return d, d.String(), nil
}

var plainDice = regexp.MustCompile(`^(\d+)d(\d+)$`)

func (g *game) readAttack() error {
	if g.Is["test"] == "always" {
		for _, needsRoll := range [][2]string{
			{"margin", "yes"}, {"armour", "deflects"}, {"critical", "double"}, {"fumble", "miss"}, {"fumble", "turn"},
		} {
			if g.Is[needsRoll[0]] == needsRoll[1] {
				return &Problem{needsRoll[0], "This needs a roll to hit, and you chose that attacks always hit."}
			}
		}
		return nil
	}
	attack, spelt, err := g.typedDice("dice")
	if err != nil {
		return err
	}
	if len(attack.Odds()) < 3 {
		return &Problem{"dice", "Write dice that have at least three results, such as d20 or 2d6."}
	}
	count := 0
	if plain := plainDice.FindStringSubmatch(spelt); plain != nil {
		count, _ = strconv.Atoi(plain[1])
		g.Sides, _ = strconv.Atoi(plain[2])
	}
	if g.IsPool() {
		if count < 2 || count > 30 || g.Sides > 100 {
			return &Problem{"dice", "For a pool, write from 2 to 30 like dice, such as 5d6. Which faces succeed is set afterwards."}
		}
		g.Success = g.Sides + 1 - max(1, g.Sides/3)
		if attack, err = dice.Parse(fmt.Sprintf("%s>=%d", spelt, g.Success)); err != nil {
			return &Problem{"dice", err.Error()}
		}
	} else {
		g.HasFaces = count >= 2 && count <= 4 && count*g.Sides <= 40 // more would be slow to solve
	}
	if g.Dice = spelt; count == 1 {
		g.Dice = spelt[1:]
	}
	g.numbers = numbersFor(attack, g.Is["test"], count)
	return nil
}

func (g *game) readDamage() error {
	damage, spelt, err := g.typedDice("damage")
	if err != nil {
		return err
	}
	if damage.Max() < 1 && g.Is["margin"] == "no" {
		return &Problem{"damage", "Nobody could ever be hurt. Give some damage, or let a better attack do more."}
	}
	if damage.Max() == 1 && g.Is["margin"] == "no" && (g.Is["armour"] == "stops" || g.Is["armour"] == "rolled") {
		return &Problem{"armour", "That would stop all of a hit's 1 damage. Give more damage, or choose other armour."}
	}
	g.Damage, g.IsDamageRolled = strconv.Itoa(damage.Max()), damage.Min() < damage.Max()
	if g.IsDamageRolled {
		g.Damage = strconv.Quote(spelt)
	}
	return nil
}

func (g *game) readHP() (err error) {
	if g.HP, err = strconv.Atoi(g.Is["hp"]); err != nil || g.HP < 1 || g.HP > 1000 {
		return &Problem{"hp", "Write a whole number from 1 to 1000."}
	}
	g.MinionHP = (g.HP + 1) / 2
	return nil
}

func (g game) IsPool() bool  { return g.Is["test"] == "pool" || g.Is["test"] == "pools" }
func (g game) IsUnder() bool { return g.Is["test"] == "under" || g.Is["test"] == "parry" }
