package variants_test

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"riposte/analysis"
	"riposte/configs"
	"riposte/variants"
)

const tableRules = `
stat("hp", 22)
weapon("sword", damage = "1d8", ac = 15, cr = 1.0)
def act(me, foe):
    count("attack")
    if roll("d20") + 5 >= foe.weapon.ac:
        hurt(foe, roll(me.weapon.damage) + 3)
`

// withTables reads each file's name as its contents.
func withTables(rules *variants.RuleSet, files configs.TableFiles) (*variants.RuleSet, error) {
	contents := map[string]string{"w.csv": files.Weapons, "f.csv": files.Fighters}
	for name, path := range map[string]*string{"w.csv": &files.Weapons, "f.csv": &files.Fighters} {
		if *path != "" {
			*path = name
		}
	}
	tables, err := files.Read(func(path string) ([]byte, error) { return []byte(contents[path]), nil })
	if err != nil {
		return nil, err
	}
	return rules.WithTables(tables)
}

func mustTables(t testing.TB, rules *variants.RuleSet, files configs.TableFiles) *variants.RuleSet {
	t.Helper()
	rules, err := withTables(rules, files)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// The chances were worked out apart from Riposte, to six places.
func TestCellsAsBooksPrintThem(t *testing.T) {
	rules := load(t, tableRules)
	for cell, want := range map[string]float64{
		"damage=1-6": 0.410052, "damage=1d10 piercing": 0.575932, "damage=7 (2d6)": 0.665931, "ac=17 (natural armor)": 0.624849,
	} {
		field, text, _ := strings.Cut(cell, "=")
		armed := mustTables(t, rules, configs.TableFiles{Weapons: "Weapon," + field + "\nx," + text})
		for _, r := range []*analysis.Result{solve(t, armed, "a.weapon=x"), solve(t, rules, "a.weapon."+cell)} {
			if got := r.Metric("a.win").Value; math.Abs(got-want) > 1e-6 {
				t.Errorf("%s: a.win is %v, want %v", cell, got, want)
			}
		}
	}
}

func TestWhatCellsMean(t *testing.T) {
	rules := load(t, tableRules+`
def initiative(me): return me.weapon.cr`)
	for field, cells := range map[string]map[string]string{
		"damage": {
			"1–8": "1d8", "2-7": "1d6+1", "1 to 4": "1d4", "0-5": "1d6-1", "1-6+2": "1d6+2", "3-1": "3-1", "1d4-1": "1d4-1",
			"10 (2d6 + 3) slashing": "2d6 + 3", "2d6 (7)": "2d6", "1d6 (fire)": "1d6", "1 piercing": "1", "1d6 cold, magical": "1d6", "1d6*": "1d6",
			"2-12": "!range ... 2d6 or 1d11+1", "3-18": "!3d6", "9 (2d6)": "!not the average", "1d8 (1d10)": "!must be dice",
			"1d6 plus 1d6 fire": "!must be dice", "1d8 + STR": "!must be dice", "1d6 per level": "!must be dice", "2d20 keep highest": "!must be dice",
			"6-Jan": "!is a date", "Jan-06": "!is a date", "2026-01-06": "!is a date", "1/6/2026": "!is a date", "06.01.2026": "!is a date", "01-06": "!is a date",
			"—": "!must be dice",
		},
		"ac": {
			"13 (16 with mage armor)": "13", "+5": "5", "30 ft.": "30", "2 (3)": "!whole number", "10 k": "!whole number", "1/2": "!whole number", "12 or 14": "!whole number",
			"4+": "4", "(+2)": "2", "(−2)": "-2", "(2)": "!whole number", "1 200": "1200", "1\u202f200": "1200", `24"`: "24", "2.000": "!write 2000 or 2",
			"14 (+2 Dex), touch 12": "14", "14, touch 12, flat-footed 11": "14", "14, or 16": "!whole number", "#REF!": "!spreadsheet's error",
			"46028": "!serial number of a date", "46028 (meant)": "46028", "40000": "40000", "2d6 (7)": "7", "2d6 (9)": "!whole number",
		},
		"cr": {"1/4": "0.25", "1/8 (25 XP)": "0.125", "½": "0.5", "1½": "1.5", "2 1/2": "2.5", "4-Jan": "!is a date", "20/60": "!must be a number", "1/0": "!must be a number",
			"1.125": "!write 1125 or 1.1250", "1.1250": "1.125"},
	} {
		for text, want := range cells {
			m := resolve(t, mustTables(t, rules, configs.TableFiles{Weapons: "name;" + field + "\nx;" + text}), "a.weapon=x")
			_, err := m.Rules()
			if refusal, isRefused := strings.CutPrefix(want, "!"); isRefused {
				wantInOrder(t, fmt.Sprint(text, err), append([]string{"w.csv:2:3: " + field + " of x"}, strings.Split(refusal, " ... ")...)...)
			} else if got := m.Value("a.weapon." + field).String(); got != want || err != nil {
				t.Errorf("%s of %q is %s, want %s: %v", field, text, got, want, err)
			}
		}
	}
}

// Beside each of these, every fight that can be played has the right number.
func TestTableWarnings(t *testing.T) {
	rules := load(t, tableRules)
	reading := load(t, tableRules+"def initiative(me): return me.weapon.cr")
	for csv, want := range map[string]string{
		"name,damage,ac\nx,1d6,12\ny,2d6,3000":                   "",
		"name,cr,ac\nx,1,4\ny,2,5":                               "",
		"name,Armor Class\nx,12":                                 "",
		"name,damage\n\xe9p\xe9e,d6\nThief\x92s c\x9cur,d4":      "",
		"name,damage\nx,46028\ny,46030\nz,d6":                    "w.csv:2:3: damage of x is 46028 ... 2 rows have a fault: x, y",
		"name,damage,ac\nPolearms,,\nx,d6,9\nLast edited in May": `w.csv:2:1: "Polearms" has nothing but a name ... Last edited in May`,
		"Monster,cost,class,damage,damage type\nx,1 gp,a,d6,b":   "3 columns are passed over ... cost, class, damage_type",
		"name,ac\nx,1\n,2\n,3":                                   "w.csv:3:1: this row has no weapon name ... 2 rows",
		"name,ac\nx,1\nall,2":                                    `w.csv:3:1: "all" cannot name a weapon ... left out`,
	} {
		doubts := mustTables(t, reading, configs.TableFiles{Weapons: csv}).Doubts()
		if len(doubts) != min(len(want), 1) {
			t.Errorf("%q: want %q alone, got %v", csv, want, doubts)
		}
		wantInOrder(t, fmt.Sprint(doubts), strings.Split(want, " ... ")...)
	}
	wantInOrder(t, fmt.Sprint(mustTables(t, rules, configs.TableFiles{Weapons: "name,cr\nx,1/4\ny,-"}).Doubts()), "no rule of test reads cr")
}

const beastRules = `
stat("level", 1)
stat("hp", 6)
stat("ac", 12)
stat("speed", 1.5)
stat("toughness", 3)
stat("venom", 0)
stat("bite", "1d6")
fighter("knight", hp = 20)
def act(me, foe):
    if roll("d20") + me.speed + me.level >= foe.ac + foe.toughness:
        hurt(foe, roll(me.bite) + me.venom)
`

// A case is a fighter file, some settings, and the values that they give or, after "!", the refusal.
// With no settings, b fields the orc. Whatever is wrong, a fight between plain fighters is played.
func TestARowGivesItsValuesOrRefusesItsFight(t *testing.T) {
	nine := ""
	for i := range 9 {
		nine += fmt.Sprintf("\nimp %d,%d,1", i, 10+i)
	}
	derived := strings.Replace(beastRules, `"hp", 6`, `"hp", lambda me: 6 * me.level`, 1)
	for _, c := range []struct{ csv, given, want, rules string }{
		{csv: "Name,Hit Points (avg),Armour Class\norc,120,15", want: "b.hp=120 b.ac=15"},
		{csv: "name,hp\norc,2d8+2 (11 hp)", want: "b.hp=11"},
		{csv: "name,hp\norc,2 HD (9 hit points)", want: "b.hp=9"},
		{csv: "name,hp\norc,9 (2 HD)", want: "b.hp=9"},
		{csv: "name,hp\norc,2 (11 hp)", want: "!write 2 or 11"},
		{csv: "name,hp\norc,3+1 hit dice", want: "!not a number of hit points"},
		{csv: "name,hp\norc,4+", want: "!must be a whole number"},
		{csv: "name,speed\norc,1.250\nimp,0.5", want: "b.speed=1.25"},
		{csv: "name,speed\norc,1.250\nimp,2", want: "!write 1250 or 1.25"},
		{csv: "name,ac\norc,5 gp\nimp,5 sp\nrat,1 sp", want: `!f.csv:2:5: ac of orc is "5 gp" ... one unit`},
		{csv: "name,ac\norc,5 feet\nimp,5 ft.\nrat,1 ft", want: "b.ac=5"},

		// Defaults
		{csv: "name,ac\norc,15", want: "b.hp=6 b.bite=1d6"},
		{csv: "name,ac,Cost,XP\norc,15,30,100", want: "b.hp=6"},
		{csv: "name,ac,Body\norc,15,120", want: `!f.csv:1:9: no column is headed "hp", and "body" ... --columns hp=body`},
		{csv: "name,ac,Body\nknight,15,120", given: "b.team=knight", want: `!"body" may be it`},
		{csv: "name,ac,Body\norc,15,120", given: "b.team=orc b.hp=9", want: "b.hp=9 b.ac=15"},
		{csv: "name,hp,Attack\norc,15,Axe +5 (1d12+3)", want: `!no column is headed "bite", and "attack"`},
		{csv: "name,hp,Hit Dice\norc,15,2d8+6", want: "b.hp=15"},
		{csv: "name,hp,T\norc,15,5", want: `!no column is headed "toughness", and "t"`},
		{csv: "name,hp,bite\norc,15,", want: "!f.csv:2:1: orc has no bite ... 1d6"},
		{csv: "name,hp\norc\nimp,3", want: "!orc has no hp"},
		{csv: "name,hp,ac\nknight,,18", given: "b.team=knight", want: "b.hp=20"},
		{csv: "name,ac,venom\norc,,1" + nine, want: "!orc has no ac ... 12"},
		{csv: "name,ac,venom\norc,9," + nine, want: "b.venom=0"},
		{csv: "name,level,hp\norc,3,", rules: derived, want: "b.hp=18"},
		{csv: "name,level,hp\norc,,\nimp,1,2", given: "b.team=orc", rules: derived, want: "!orc has no hp"},

		// Commas
		{csv: "name,speed,ac\norc,1,5", want: `!f.csv:2:5: ... write 1.5 for one, or "1, 5"`},
		{csv: "name,speed,ac\norc,1, 5", want: "b.speed=1 b.ac=5"},
		{csv: "name,speed,ac\norc,\"1,5\"", want: "b.speed=1.5 b.ac=12"},
		{csv: "name,speed,ac\norc,1,5\nimp,2,4\nrat,2,6", want: "b.speed=1 b.ac=5"},
		{csv: "name,speed,ac\norc,1,5\nimp,2,4\nrat,2", want: "!write 1.5"},
		{csv: "name,speed,ac,venom,level\norc,1,2,14", want: "!write 1.2"},
		{csv: "name,speed,hp\norc,1,5", want: "b.speed=1 b.hp=5"},
		{csv: "name,hp,ac\norc,1,000", want: "!write 1000"},
		{csv: "name,hp,ac,venom\norc,1,200,15", want: "!write 1200"},
		{csv: "name,ac,hp,venom\norc,19,200", want: "b.hp=200"},
		{csv: "name,speed,ac\norc,1,5,14", want: "!4 cells"},
		{csv: "name,speed,ac\nimp,1,5,14\norc,2,13", want: "b.ac=13"},
		{csv: "name,hp\nknight;40", given: "b.team=knight", want: "!all one cell"},

		// Twice
		{csv: "name,hp\norc,9\nOrc,9", want: "b.hp=9"},
		{csv: "name,hp\nOrc\norc,9", want: "b.hp=9"},
		{csv: "name,hp\norc,9\norc,12", want: "!f.csv:3:1: ... twice, first on line 2"},
		{csv: "name,hp,Size,Size\norc,9,M,L", want: "b.hp=9"},
		{csv: "name,hp,HP\norc,9,12", want: "!in two columns, as 9 and 12"},
		{csv: "name,Bite (S),Bite (M)\norc,1d4,1d6", want: "!in two columns"},
		{csv: "name,hp\nknigt,40", given: "b.team=knight", want: `!f.csv:2:1: "knigt" may be a new fighter`},
		{csv: "name,hp\nknigt,40\nknight", given: "b.team=knight", want: "b.hp=20"},
		{csv: "name,hp\nimp,3\nname,ac\norc,15", want: "!second row of headings"},
		{csv: "name,hp,Hit/Miss; notes\n\"Ugly\" imp,3,a\norc,9,b\nTotal,12,", want: "b.hp=9"},
	} {
		t.Run(c.csv, func(t *testing.T) {
			rules, given := mustTables(t, load(t, cmp.Or(c.rules, beastRules)), configs.TableFiles{Fighters: c.csv}), cmp.Or(c.given, "b.team=orc")
			if _, err := resolve(t, rules, "").Rules(); err != nil {
				t.Error(err)
			}
			_, err := resolve(t, rules, given).Rules()
			if refusal, isRefused := strings.CutPrefix(c.want, "!"); isRefused {
				wantInOrder(t, fmt.Sprint(err), strings.Split(refusal, " ... ")...)
			} else if wantValues(t, rules, given, c.want); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAFighterOnASheetThatIsNotRead(t *testing.T) {
	book := excelize.NewFile()
	book.NewSheet("Heroes")
	for sheet, row := range map[string][]any{"Sheet1": {"orc", 15}, "Heroes": {"knight", 40}} {
		book.SetSheetRow(sheet, "A1", &[]any{"name", "hp"})
		book.SetSheetRow(sheet, "A2", &row)
	}
	data, _ := book.WriteToBuffer()
	rules := mustTables(t, load(t, beastRules), configs.TableFiles{Fighters: data.String()})
	wantValues(t, rules, "b.team=orc", "b.hp=15")
	_, err := resolve(t, rules, "b.team=knight").Rules()
	wantInOrder(t, fmt.Sprint(err), `#Heroes:2:1: knight is changed here, but only the sheet "Sheet1" is read`)
}

func TestBadCellsMatterOnlyInTheirFight(t *testing.T) {
	csv := "name,damage,ac\nx,1-6,15\n"
	for i := range 4999 {
		csv += fmt.Sprintf("net %d,%s,12\n", i, []string{"—", "d4"}[min(i/300, 1)])
	}
	rules := mustTables(t, load(t, tableRules), configs.TableFiles{Weapons: csv})
	if doubts := fmt.Sprint(rules.Doubts()); !strings.Contains(doubts, "300 rows have a fault") || len(doubts) > 500 {
		t.Errorf("want one short summary, got %s", doubts)
	}
	if _, p, _ := rules.Param("a.weapon", configs.Place{}); len(p.All()) != 4701 || len(rules.Weapons) != 4701 {
		t.Errorf("all has %d weapons", len(p.All()))
	}
	for given, want := range map[string]string{"a.weapon=net 4998": "<nil>", "b.weapon=Net-7 weapons.net_7.damage=1": "<nil>", "b.weapon=net 7": "w.csv:10:7: damage of net 7"} {
		_, err := resolve(t, rules, given).Rules()
		wantInOrder(t, fmt.Sprint(err), want)
	}
	_, err := withTables(load(t, tableRules), configs.TableFiles{Weapons: csv + "one more,d4,1"})
	wantInOrder(t, fmt.Sprint(err), "the limit is 5000")
}

func TestSayingWhichColumnIsWhich(t *testing.T) {
	rules := load(t, tableRules)
	const csv = "Title,Armor Class,damge,ac\nx,12,d4,99"
	for columns, want := range map[string]string{
		"name=Title, ac=Armor Class, damage=damge": "12 d4 <nil>",
		"Title=name; Armor Class=ac; damge=notes":  "12 1d8 <nil>",
		"name=title damage=damge":                  "99 d4 <nil>",
		"name=title":                               `no column is headed "damage", and "damge" may be it ... --columns damage=damge`,
		"name=title, ac=Armor Clas":                `no column is headed "armour_clas". Did you mean "armour_class"?`,
		"name=title, acc=Armor Class":              `no such field. Did you mean "ac"?`,
		"":                                         "--columns name=",
	} {
		armed, err := withTables(rules, configs.TableFiles{Weapons: csv, Columns: columns})
		got := fmt.Sprint(err)
		if err == nil {
			m := resolve(t, armed, "a.weapon=x")
			_, err = m.Rules()
			got = fmt.Sprint(m.Value("a.weapon.ac"), m.Value("a.weapon.damage"), err)
		}
		wantInOrder(t, got, strings.Split(want, " ... ")...)
	}
}

func TestFighterFile(t *testing.T) {
	rules := mustTables(t, load(t, teamFile+`defaults("b.level=5")`), configs.TableFiles{
		Weapons: "name,weight\n\"Crossbow, heavy\",8",
		Fighters: "Weapon;Monster;Level;HP;Plan;Targeting;weapon.weight\n" +
			";Ogre;2;59 (7d10 + 21);;;\nCrossbow, heavy;Dragon, Red;4;;aid+strike+strike;Spread;\n;imp;;1;;;0\nlance;squire;;3;;;\n",
	})
	for given, want := range map[string]string{
		"b.team=ogre":                       "b.hp=59 b.weapon=axe b.level=2",
		"b.team=ogre fighters.ogre.hp=3":    "b.hp=3",
		"b.team=2 dragons, red + imp":       "b.dragon,_red.hp=28 b.dragon,_red.speed=1 b.dragon,_red.targeting=spread b.imp.speed=9 b.imp.level=5",
		"b.team=squire b.weapon=axe":        "b.speed=5",
		"b.team=imp weapons.sword.weight=3": "b.speed=9",
	} {
		wantValues(t, rules, given, want)
	}
	_, err := resolve(t, rules, "b.team=squire").Rules()
	wantInOrder(t, fmt.Sprint(err), `f.csv:5:1: weapon of squire cannot be "lance"`)

	for given, want := range map[string]string{
		"a.weapon=Crossbow, heavy":      "[Crossbow, heavy]",
		"a.weapon=axe, Crossbow, heavy": "[axe Crossbow, heavy]",
		"a.weapon=Crossbow, heavy;axe":  "[Crossbow, heavy axe]",
		"b.team=2xDragon, Red":          "[2xDragon, Red]",
		"b.team=ogre,4xgoblin":          "[ogre 4xgoblin]",
		"b.team=all":                    "[knight goblin ogre wolf man-at-arms xorn level St. Elmo +1 Dragon, Red imp]",
		"a.hp=5 (thin, tired),6":        "[5 (thin, tired) 6]",
		"a.plan=all a.team=knight":      "[strike+strike strike+aid aid+strike aid+aid]",
		"a.plan=all a.team=knight+ogre": "different lengths",
	} {
		all := settings(t, given)
		axis, err := rules.Expand(all[0], all)
		var values []string
		for _, step := range axis.Steps {
			values = append(values, step[0].Value)
		}
		wantInOrder(t, fmt.Sprint(values, err), want)
	}
}

func TestSettingsThatChangeNothingWarn(t *testing.T) {
	const rules = `
stat("hp", 3)
stat("con", 1)
stat("guard", same_as("con"))
stat("luck", 1)
fighter("imp")
def act(me, foe):
    count("attack")
    hurt(foe, roll("d2") + me.guard + me.hp_left // 3)
`
	for given, want := range map[string]string{
		"a.con=2 b.hp=4 b.team=imp fighters.imp.hp=2": "",
		"a.luck=3":                      "no rule of test reads a.luck",
		"b.team=imp a.imp.hp=1":         "a's team has no imp",
		"fight.initiative=simultaneous": "test.star:9:39 ... fight.initiative=at_once",
	} {
		_, warnings := duel(t, analysis.Question{Rules: load(t, rules), Set: settings(t, given), Duels: 100})
		if wantInOrder(t, warnings, strings.Split(want, " ... ")...); want == "" && warnings != "" {
			t.Errorf("%s: %s", given, warnings)
		}
	}
}

func FuzzTables(f *testing.F) {
	f.Add("name,weight\nx,1/4 (a)", "Monster,hp,weapon,plan\nx y,7 (2d6),x,aid\nz,-", "hp=hp", "b.team=2 x ys then z b.z.count=2 a.plan=best")
	rules := load(f, teamFile)
	f.Fuzz(func(t *testing.T, weapons, fighters, columns, given string) {
		rules, err := withTables(rules, configs.TableFiles{Weapons: weapons, Fighters: fighters, Columns: columns})
		if err != nil {
			return
		}
		rules.Fighters()
		all, _ := configs.ParseSettings(given)
		for _, s := range all {
			rules.Expand(s, all)
		}
		if m, err := rules.Resolve(all); err == nil {
			team := configs.Setting{Path: "b.team", Value: m.Value("b.team").String()}
			if again, _, err := rules.Check(team); err != nil || again != team {
				t.Errorf("%v is read back as %v: %v", team, again, err)
			}
			m.Paths()
		}
	})
}

func BenchmarkResolveInABestiary(b *testing.B) {
	csv := "name,level\n"
	for i := range 5000 {
		csv += fmt.Sprintf("beast %d,%d\n", i, 1+i%20)
	}
	rules, given := mustTables(b, load(b, teamFile), configs.TableFiles{Fighters: csv}), settings(b, "a.team=knight+wolf b.team=3xbeast 4321 b.beast_4321.hp=9")
	for b.Loop() {
		if _, err := rules.Resolve(given); err != nil {
			b.Fatal(err)
		}
	}
}
