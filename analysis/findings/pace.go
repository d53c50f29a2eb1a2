package findings

import (
	"riposte/analysis"
	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/analysis/space"
)

// stalls looks for equals who take very long, or never finish.
func (d *prober) stalls() {
	var stalled []int
	worstP, longest := 0.0, -1
	cells := d.alongStat.Cells
	for i, r := range cells {
		if p := min(d.over(r.Metric("unfinished"), leastStalled), d.over(r.Metric("rounds"), leastLong)); p < detailP {
			stalled = append(stalled, i)
			worstP = max(worstP, p)
			if longest < 0 || r.Metric("rounds").Value > cells[longest].Metric("rounds").Value {
				longest = i
			}
		}
	}
	if len(stalled) == 0 {
		return
	}
	c := fact.Stall{
		Where: d.stretch(stalled), Worst: d.values[longest], Rounds: cells[longest].Metric("rounds"),
		MaxRounds: d.equals.Value("fight.max_rounds"),
	}
	if unfinished := cells[longest].Metric("unfinished"); unfinished.Low >= leastStalled {
		c.Unfinished = unfinished
	}
	evidence := d.evidence("sweep", d.along("both"))
	if !d.even {
		evidence = d.evidence("duel")
	}
	evidence.Show = []string{"rounds", "unfinished"}
	d.claim(c, worstP, allExact(cells...), evidence)
}

func (d *prober) stretch(at []int) fact.Stretch {
	if !d.even {
		return fact.Stretch{}
	}
	return fact.Stretch{Stat: d.stat, Values: d.values, At: at}
}

// suddenEnds looks for fights that are over in the first round, or in one blow.
func (d *prober) suddenEnds() {
	var sudden []int
	var worst *analysis.Result
	worstP, at := 0.0, 0
	firstRound := func(r *analysis.Result) *estimate.Estimate {
		if len(r.Lengths) == 0 || r.Lengths[0].Of != 1 || d.equals.Value("fight.max_rounds").String() == "1" {
			return estimate.Exactly(0, true)
		}
		return r.Lengths[0].Estimate
	}
	for i, r := range d.alongStat.Cells {
		if p := min(d.over(firstRound(r), leastSudden), d.over(oneBlowShare(r), leastSudden)); p < detailP {
			sudden = append(sudden, i)
			worstP = max(worstP, p)
			if worst == nil || firstRound(r).Value > firstRound(worst).Value {
				worst, at = r, i
			}
		}
	}
	if worst == nil {
		return
	}
	c := fact.SuddenEnd{Where: d.stretch(sudden), Worst: d.values[at], FirstRound: firstRound(worst)}
	if blows := oneBlowShare(worst); blows != nil && blows.Low > 0.01 {
		c.OneBlow = blows
	}
	evidence := d.evidence("duel", space.Setting("both."+d.stat, d.values[at]))
	if !d.even {
		evidence = d.evidence("duel")
	}
	d.claim(c, worstP, allExact(d.alongStat.Cells...), evidence)
}

// oneBlowShare returns the share of a's wounds that take all of b's hit points.
// Summing the bars' bounds can only widen its interval.
func oneBlowShare(r *analysis.Result) *estimate.Estimate {
	hp, _ := r.Matchup.Value("b.hp").Number()
	if count, _ := r.Matchup.Value("b.count").Number(); r.Matchup.HasTeams() || count > 1 {
		return nil // one action's damage may be spread over several
	}
	var fatal, all estimate.Estimate
	add := func(sum *estimate.Estimate, bar analysis.Share) {
		sum.Value, sum.Low, sum.High = sum.Value+bar.Value, sum.Low+bar.Low, sum.High+bar.High
	}
	for _, bar := range r.Damage[0] {
		if bar.Of > 0 {
			add(&all, bar)
		}
		if float64(bar.Of) >= hp {
			add(&fatal, bar)
		}
	}
	if all.Low == 0 {
		return nil
	}
	return &estimate.Estimate{Value: fatal.Value / all.Value, Low: fatal.Low / all.High, High: min(1, fatal.High/all.Low), Percent: true}
}
