// Package newgame writes a first rule file from a designer's answers to a few questions.
//
// The questions are data, and the page draws its form from them. The file comes
// from game.star.tmpl, with starting numbers that suit the dice (numbers.go).
package newgame

// Question is answered with one of its choices or, if it has none, by typing.
type Question struct {
	Key, Text, Hint string
	Usual           string // the answer to start from
	Choices         []Choice
}

// Choice is one answer, and the words that offer it.
type Choice struct{ Value, Text string }

// Questions are in the order that they are asked.
var Questions = []Question{
	{Key: "name", Text: "What is your game called?", Usual: "My game"},
	{Key: "dice", Text: "Which dice are thrown to attack?", Usual: "d20",
		Hint: "Such as d20, 2d6, d100 or 4dF. For a pool, give a usual one, such as 5d6."},
	{Key: "test", Text: "When does an attack hit?", Usual: "number", Choices: []Choice{
		{"number", "The dice plus skill reach a number"},
		{"opposed", "Both roll and add their skill, and the attacker is higher"},
		{"under", "The dice come to the attacker's skill or less"},
		{"parry", "The same, unless the defender rolls its own skill or less"},
		{"pool", "A pool of dice has a success: a die that shows a high face"},
		{"pools", "Both throw a pool, and the attacker has more successes"},
		{"always", "Always: only the damage is rolled"},
	}},
	{Key: "damage", Text: "How much damage does a hit do?", Usual: "1d6",
		Hint: "Dice or a number, such as 1d8+2 or 3. Dice that explode are written 1d6!"},
	{Key: "margin", Text: "Does a better attack do more damage?", Usual: "no", Choices: []Choice{
		{"no", "No"},
		{"yes", "Yes: add the points or successes that it won by"},
	}},
	{Key: "hp", Text: "How many hit points has a fighter?", Usual: "12"},
	{Key: "armour", Text: "What does armour do?", Usual: "none", Choices: []Choice{
		{"none", "There is none"},
		{"stops", "It takes a number off the damage"},
		{"rolled", "It takes a roll of dice off the damage"},
		{"deflects", "It makes a fighter harder to hit"},
	}},
	{Key: "critical", Text: "What does the best roll do?", Usual: "none", Choices: []Choice{
		{"none", "Nothing special"},
		{"double", "A critical: it always hits, for twice the damage"},
	}},
	{Key: "fumble", Text: "And the worst roll?", Usual: "none", Choices: []Choice{
		{"none", "Nothing special"},
		{"miss", "A fumble: it always misses"},
		{"turn", "A fumble: it misses, and the attacker loses its next turn"},
	}},
	{Key: "sides", Text: "Who fights?", Usual: "duel", Choices: []Choice{
		{"duel", "One against one"},
		{"teams", "Teams, such as heroes against a band of minions"},
	}},
}
