package schema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"riposte/configs"
)

// usualHeadings has the names that books give to one thing, folded. The first is for hit points.
var usualHeadings = [][]string{
	{"hp", "hit_points", "hitpoints", "hit_point", "hit_pts", "h.p", "hps", "health", "max_hp", "hp_max", "average_hp", "avg_hp"},
	{"ac", "armour_class", "armourclass", "a.c"},
	{"damage", "dmg", "damage_dice", "damage_die", "damage_roll"},
	{"to_hit", "attack_bonus", "hit_bonus"},
	{"initiative", "init"}, {"level", "lvl"}, {"cr", "challenge", "challenge_rating"}, {"save", "sv"}, {"agility", "agi"},
	{"strength", "str"}, {"dexterity", "dex"}, {"constitution", "con"}, {"intelligence", "int"}, {"wisdom", "wis"}, {"charisma", "cha"},
}

// looseWords are in headings that may, or may not, be for a field.
var looseWords = map[string][]string{
	"ac":     {"armour", "defence", "defense", "def"},
	"to_hit": {"attack", "atk", "att", "bab", "thac0", "accuracy"},
	"damage": {"dmg", "dam"},
}

// namesLike lists a folded name with its other usual names.
func namesLike(name string) []string {
	if i := slices.IndexFunc(usualHeadings, func(names []string) bool { return slices.Contains(names, name) }); i >= 0 {
		return usualHeadings[i]
	}
	return []string{name}
}

func isNameFor(word, field string) bool {
	return slices.Contains(namesLike(configs.Fold(field)), configs.Fold(word))
}

// otherNumbers head columns of numbers that are surely not hit points.
var otherNumbers = strings.Fields(`# id no nr number index page year source cost price points pts value gold gp xp exp
	tier rank weight height size speed move movement range reach morale count quantity qty`)

func mayBeHitPoints(heading string) bool {
	heading = bareHeading(heading)
	return !slices.Contains(otherNumbers, heading) && (len(namesLike(heading)) == 1 || isNameFor(heading, "hp"))
}

var hitDiceHeading = regexp.MustCompile(`^(?:hd|hit_di[ec]e?|hp|hit_points)(?:_|$)`)

// remarkColumns head what is only for people to read, in the singular.
var remarkColumns = []string{"note", "remark", "comment", "description"}

func isRemarkColumn(heading string) bool {
	return slices.Contains(remarkColumns, strings.TrimSuffix(heading, "s"))
}

var headingRemark = regexp.MustCompile(`_?[(\[].*[)\]]$|,_.*$|[*†:.]+$`) // "Weight (lb)"

func bareHeading(heading string) string { return headingRemark.ReplaceAllString(heading, "") }

// resembles reports that a heading may stand for a field: "damge", "dam" or "melee_damage" for damage, and "t" for toughness.
func resembles(heading, field string) bool {
	heading, field = bareHeading(heading), configs.Fold(field)
	if own, isHeld := strings.CutPrefix(field, "weapon."); isHeld && !strings.Contains(heading, "weapon") {
		return isNameFor(heading, own)
	}
	shorter := min(len(heading), len(field))
	isLoose := func(word string) bool { return slices.Contains(looseWords[namesLike(field)[0]], word) }
	return slices.ContainsFunc(strings.Split(heading, "_"), isLoose) || IsSlip(heading, field) || shorter >= 6 && levenshtein.ComputeDistance(heading, field) <= 2 ||
		shorter >= 3 && strings.HasPrefix(field, heading) || abbreviates(heading, field) || len(heading) == 1 && heading == field[:1]
}

// abbreviates reports that either name may be short for the other: fp and free_parries, skll and skill.
func abbreviates(short, long string) bool {
	if len(short) > len(long) {
		short, long = long, short
	}
	initials := ""
	for _, word := range strings.FieldsFunc(long, func(r rune) bool { return r == '_' }) {
		initials += word[:1]
	}
	consonants := strings.Map(func(r rune) rune {
		if strings.ContainsRune("aeiou", r) {
			return -1
		}
		return r
	}, long)
	return len(short) > 1 && (short == initials || short == consonants || strings.HasSuffix(long, "_"+short) || strings.HasPrefix(long, short+"_"))
}
