title: The designers' claims and doubts, measured
text: >
  Each heading is something that a draft's designer claimed or doubted. Under it is what the rules do.
  Where the designer gave no figure, the one that the verdict rests on is ours.
  The first designer compared roll-under with an unnamed percent-skill game; percentile stands in for it.
method: auto

sections:
  - title: "Claim: fumble and critical chances do not depend on skill"
    rules: roll-under
    vary: {both.skill: all}
    claims:
      - a.fumble is flat
      - a.crit is flat

  - title: "What the missing critical at skill 100 costs"
    text: At target 20 a 20 is a fumble, so there is no critical, and only a critical ignores armour.
    rules: roll-under
    sides: {a: the skill 100 fighter, b: the skill 95 fighter}
    set: {a.skill: 100, b.skill: 95}
    vary: {both.armour: [2, 6]}
    show: [a.share]

  - title: "Claim: fumbles and criticals are both likelier than before"
    rules: [roll-under, percentile]
    vary: {both.skill: all}
    claims:
      - a.fumble is higher under roll-under than percentile
      - a.crit is higher under roll-under than percentile

  - title: "Claim: an attack takes three throws, not four"
    text: >
      Three and four are the most that one attack can need, since a miss needs no damage or location.
      What the table feels is the mean per attack, and the total per fight.
    rules: [roll-under, percentile]
    vary: {both.skill: [20, 60, 95]}
    show: [a.throw, a.throw_per_duel]
    claims:
      - a.throw <= 3 where roll-under
      - a.throw is lower under roll-under than percentile

  - title: "Claim: parries are more gradual, which should matter most at high skill"
    text: If so, fights between masters should be much shorter than before, say by 10 rounds.
    rules: [roll-under, percentile]
    vary: {both.skill: [20, 60, 95]}
    show: [rounds, a.wound]
    claims:
      - rounds is lower under roll-under than percentile by 10 where both.skill=95

  - title: "Doubt: in the second draft, a fighter with no evasion gains nothing by defending"
    text: b has no evasion and cannot parry with its bow. If defending helps, a hits less often.
    rules: roll-over
    sides: {a: the attacker, b: the defender}
    set: {b.evasion: 0, b.weapon: bow}
    vary:
      b.plan: [attack+other, attack+defend]
      options.defence: all
    claims:
      - a.hit is the same under b.plan=attack+defend and b.plan=attack+other where options.defence=static_agility

  - title: "Doubt: with no floor, a clumsy fighter's passive defence often falls under the 5 of not defending"
    text: >
      b has no skill and no free parry. To measure it, a's attack is fixed at a total of 4, so that
      a's hit rate is just how often b's defence falls under 5. We read "clumsy" as agility below 0, and
      "often" as one time in five.
    rules: roll-over
    sides: {a: the attacker, b: the defender}
    set: {options.dice: 4, options.defence_floor: -99, a.agility: 0, both.skill: 0, b.weapon: heavy}
    vary: {b.agility: [-3, -1, 1]}
    claims:
      - a.hit >= 20% where b.agility=-3,-1

  - title: "What that costs a clumsy fighter"
    text: b has agility -3, and a is a novice with ordinary dice.
    rules: roll-over
    sides: {a: the novice, b: the clumsy fighter}
    set: {a.skill: 0, a.agility: 0, b.agility: -3, b.skill: 0, b.weapon: heavy}
    drafts:
      with the floor: {}
      no floor: {options.defence_floor: -99}
      not defending: {b.defends: false}
    show: [a.hit, a.crit]

  - title: "Doubt: with the floor, darkness should make both sides miss a lot"
    text: >
      Darkness is a modifier of -5 on every roll, so it lowers the defence along with the attack, until the floor is reached.
      We read "a lot" as 10 points fewer hits.
    rules: roll-over
    vary:
      both.modifier: [0, -5, -10]
    claims:
      - a.hit is lower with both.modifier=-5 than both.modifier=0 by 10%

  - title: "Doubt: giving ties to the attacker should not be much of an advantage"
    text: >
      Both sides attack, so a mirror match stays fair either way. What can move is the hit rate, and the worth of striking first,
      which a does here. We read "not much" as 5 points of the wins.
    rules: roll-over
    sides: {a: the first striker, b: the second striker}
    set: {fight.initiative: a}
    vary:
      options.ties: all
    show: [a.hit, a.share]
    claims:
      - a.share is the same with options.ties=attacker and options.ties=defender within 5%

  - title: "Not claimed: are the three weapon weights even?"
    rules: roll-over
    vary:
      a.weapon/b.weapon: light/medium,light/heavy,medium/heavy
    show: [a.share]
