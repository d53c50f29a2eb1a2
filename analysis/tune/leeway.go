package tune

import (
	"cmp"
	"slices"

	"riposte/analysis/fact"
	"riposte/analysis/space"
)

// leeway finds, for each setting, how far it can move alone and change nothing.
func leeway(axes []space.Axis, index int, equivalents []int) []fact.Leeway {
	var all []fact.Leeway
	for a, axis := range axes {
		var same, different []space.Step
		for place, step := range axis.Steps {
			at := space.Places(axes, index)
			at[a] = place
			if moved := space.Index(axes, at); moved == index || slices.Contains(equivalents, moved) {
				same = append(same, step)
			} else {
				different = append(different, step)
			}
		}
		if len(same) > 1 {
			all = append(all, extent(axis.Name, same, different))
		}
	}
	return all
}

func extent(name string, same, different []space.Step) fact.Leeway {
	if len(different) == 0 {
		return fact.Leeway{Setting: name, Extent: fact.AnyTried}
	}
	byMagnitude := func(x, y space.Step) int {
		return cmp.Compare(space.Magnitude(x.Values[0]), space.Magnitude(y.Values[0]))
	}
	if _, isNumber := different[0].Values[0].Number(); len(same[0].Values) == 1 && (isNumber || different[0].Values[0].IsNone()) {
		least, most := slices.MinFunc(same, byMagnitude), slices.MaxFunc(same, byMagnitude)
		if byMagnitude(least, slices.MaxFunc(different, byMagnitude)) > 0 {
			return fact.Leeway{Setting: name, Extent: fact.AtLeast, Values: []string{least.Label}}
		}
		if byMagnitude(most, slices.MinFunc(different, byMagnitude)) < 0 {
			return fact.Leeway{Setting: name, Extent: fact.AtMost, Values: []string{most.Label}}
		}
	}
	var names []string
	for _, step := range same {
		names = append(names, step.Label)
	}
	return fact.Leeway{Setting: name, Extent: fact.OneOf, Values: names}
}
