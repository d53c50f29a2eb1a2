package advise

import (
	"encoding/binary"
	"math"
	"slices"

	"riposte/analysis/fact"
	"riposte/engine"
	"riposte/engine/sight"
)

// sighting is what a chooser sees at one decision.
type sighting struct {
	*engine.Choice
	context []float32                   // by column
	ranks   [][fact.NextToAct + 1]int32 // of each option, if they are fighters: the least is taken
}

// leastText is where the numbers for text start. They are whole, and a float32 holds them exactly.
const leastText = 1 << 23

func compact(x float64) float32 {
	if x >= engine.LeastText {
		return float32(leastText + int64(x)%leastText)
	}
	return float32(max(1-leastText, min(leastText-1, x)))
}

// look must be given an eye that it alone is using.
func look(eye *sight.Eye, v *engine.View, choice int) sighting {
	c := &v.Choices[choice]
	context := eye.Context(v, c.Fighter)
	s := sighting{Choice: c, context: make([]float32, len(context))}
	for i, x := range context {
		s.context[i] = compact(x)
	}
	for _, o := range c.Options {
		if o.Fighter >= 0 {
			points := v.PointsSeen(o.Fighter, v.Fighters[c.Fighter].Side, 0)
			turns, _ := v.TurnsUntil(o.Fighter)
			s.ranks = append(s.ranks, [...]int32{fact.Weakest: points, fact.Strongest: -points, fact.NextToAct: int32(turns)})
		}
	}
	if len(s.ranks) < len(c.Options) {
		s.ranks = nil
	}
	return s
}

// decision is all that has been seen of one side's decisions of one name.
type decision struct {
	side     int
	name     string
	isSecret bool
	isMixed  bool            // in secret, against a foe who thinks too
	tie      float64         // options whose gains differ by less are equally good; 0 where that cannot be told
	options  []engine.Option // one for each name or value, in the order first met
	columns  []column
	cases    []example
	menus    map[string]int // for each list of options that has been offered, its first case
	opening  *example       // the first, if every fight comes to it
}

// column is one thing that can be seen, with the values that it has had.
type column struct {
	sight.Column
	isVague bool // it has had a value that could not be put in words
	values  map[float32]engine.Reading
}

// example is a sighting, with what good play makes of it.
type example struct {
	sighting
	weight  float64   // how often it is met
	gains   []float64 // of each option, for the chooser
	chances []float64
}

// register sorts sightings into decisions.
type register struct {
	decisions []*decision
	eye       sight.Eye
}

// note is for a sighting that will be the next of its decision's cases.
func (r *register) note(v *engine.View, choice int) (*decision, sighting) {
	c := &v.Choices[choice]
	side := int(v.Fighters[c.Fighter].Side)
	at := slices.IndexFunc(r.decisions, func(d *decision) bool { return d.side == side && d.name == c.Name })
	if at < 0 {
		at, r.decisions = len(r.decisions), append(r.decisions, &decision{side: side, name: c.Name, menus: map[string]int{}})
	}
	d := r.decisions[at]
	d.isSecret, d.isMixed = d.isSecret || len(v.Choices) > 1, d.isMixed || sight.IsContest(v, choice)
	menu := make([]byte, 0, 32)
	for _, o := range c.Options {
		at := d.optionOf(o)
		if at < 0 {
			at, d.options = len(d.options), append(d.options, o)
		}
		menu = binary.AppendUvarint(menu, uint64(at))
	}
	if _, isKnown := d.menus[string(menu)]; !isKnown && len(d.menus) < mostExamples {
		d.menus[string(menu)] = len(d.cases)
	}
	hasOneFoe := len(v.Fighters) == 2 || v.Step.Hook == engine.Act
	r.eye.Hear = func(i int, about sight.Column, reading engine.Reading) {
		if i == len(d.columns) {
			isNameless := about.Trait == sight.Mark && about.Name == ""
			d.columns = append(d.columns, column{about, about.Trait == sight.Blend || isNameless, map[float32]engine.Reading{}})
		}
		c := &d.columns[i]
		c.isVague = c.isVague || reading.Kind == engine.ReadsNothing || reading.Kind == engine.ReadsParts || about.Subject == sight.Foe && !hasOneFoe
		if x := compact(reading.Number); !c.isVague && c.values[x].Kind == engine.ReadsNothing {
			c.values[x] = reading
		}
	}
	return d, look(&r.eye, v, choice)
}

// optionOf returns an option's place among the decision's, or -1.
func (d *decision) optionOf(o engine.Option) int {
	return slices.IndexFunc(d.options, func(own engine.Option) bool { return own.Reading == o.Reading })
}

// offersNumbers reports that its options are all numbers, and not the same ones each time.
func (d *decision) offersNumbers() bool {
	return len(d.menus) > 1 && !slices.ContainsFunc(d.options, func(o engine.Option) bool { return o.Kind != engine.ReadsNumber })
}

// alwaysOffers reports that one of some options is there to be taken every time.
func (d *decision) alwaysOffers(options ...engine.Reading) bool {
	for _, at := range d.menus {
		if !slices.ContainsFunc(d.cases[at].Options, func(o engine.Option) bool { return slices.Contains(options, o.Reading) }) {
			return false
		}
	}
	return true
}

// stake is the most that a wrong choice would lose, by how often it could be made.
func (e *example) stake() float64 { return e.weight * (slices.Max(e.gains) - slices.Min(e.gains)) }

// scale is one column that can be put in words and that varies, cut into steps.
type scale struct {
	at int
	*column
	tops  []float32 // the largest value in each step
	all   []float32
	isSet bool // its values have no order
}

// scales cuts each column into at most so many steps.
func (d *decision) scales(mostSteps int) (scales []scale) {
	for at := range d.columns {
		c := &d.columns[at]
		s := scale{at: at, column: c}
		for x, reading := range c.values {
			s.all, s.isSet = append(s.all, x), s.isSet || reading.Kind != engine.ReadsNumber
		}
		if c.isVague || len(s.all) < 2 || s.isSet && len(s.all) > mostSteps {
			continue
		}
		slices.Sort(s.all)
		for step := range slices.Chunk(s.all, int(math.Ceil(float64(len(s.all))/float64(mostSteps)))) {
			s.tops = append(s.tops, step[len(step)-1])
		}
		scales = append(scales, s)
	}
	return scales
}

func (s *scale) stepOf(context []float32) int {
	step, _ := slices.BinarySearch(s.tops[:len(s.tops)-1], context[s.at])
	return step
}

// ends returns the least and the largest value of a step.
func (s *scale) ends(step int) [2]engine.Reading {
	first := 0
	if step > 0 {
		first = slices.Index(s.all, s.tops[step-1]) + 1
	}
	return [2]engine.Reading{s.values[s.all[first]], s.values[s.tops[step]]}
}
