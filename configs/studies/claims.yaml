title: The designers' claims and doubts, measured
text: >
  Each heading is something that a draft's designer claimed or doubted. Under it is what the rules do.
  The first designer compared roll-under with an unnamed percent-skill game; percentile stands in for it.
method: auto

sections:
  - title: "Claim: fumble and critical chances do not depend on skill"
    rules: roll-under
    vary: {both.skill: all}
    show: [a.fumble, a.crit]

  - title: "What the missing critical at skill 100 costs"
    text: At target 20 a 20 is a fumble, so there is no critical, and only a critical ignores armour.
    rules: roll-under
    set: {a.skill: 100, b.skill: 95}
    vary: {both.armour: [2, 6]}
    show: [a.share]

  - title: "Claim: fumbles and criticals are both likelier than before"
    rules: [roll-under, percentile]
    vary: {both.skill: all}
    show: [a.fumble, a.crit]

  - title: "Claim: an attack takes three throws, not four"
    text: >
      Three and four are the most that one attack can need, since a miss needs no damage or location.
      What the table feels is the mean per attack, and the total per fight.
    rules: [roll-under, percentile]
    vary: {both.skill: [20, 60, 95]}
    show: [a.throw, a.throw_per_duel]

  - title: "Claim: parries are more gradual, which should matter most at high skill"
    text: If so, fights between masters should be much shorter than before.
    rules: [roll-under, percentile]
    vary: {both.skill: [20, 60, 95]}
    show: [rounds, a.wound]

  - title: "Doubt: in the second draft, a fighter with no evasion gains nothing by defending"
    text: b has no evasion and cannot parry with its bow. If defending helps, a hits less often.
    rules: roll-over
    set: {b.evasion: 0, b.weapon: bow}
    vary:
      b.plan: [attack+other, attack+defend]
      options.defence: all
    show: [a.hit]

  - title: "Doubt: with no floor, a clumsy fighter's passive defence often falls under the 5 of not defending"
    text: >
      b has no skill and no free parry. To measure it, a's attack is fixed at a total of 4, so that
      a's hit rate is just how often b's defence falls under 5.
    rules: roll-over
    set: {options.dice: 4, options.defence_floor: -99, a.agility: 0, both.skill: 0, b.weapon: heavy}
    vary: {b.agility: [-3, -1, 1]}
    show: [a.hit]

  - title: "What that costs a clumsy fighter"
    text: b has agility -3, and a is a novice with ordinary dice.
    rules: roll-over
    set: {a.skill: 0, a.agility: 0, b.agility: -3, b.skill: 0, b.weapon: heavy}
    drafts:
      with the floor: {}
      no floor: {options.defence_floor: -99}
      not defending: {b.defends: false}
    show: [a.hit, a.crit]

  - title: "Doubt: with the floor, darkness should make both sides miss a lot"
    text: Darkness is a modifier of -5 on every roll, so it lowers the defence along with the attack, until the floor is reached.
    rules: roll-over
    vary:
      both.modifier: [0, -5, -10]
    show: [a.hit]

  - title: "Doubt: giving ties to the attacker should not be much of an advantage"
    text: Both sides attack, so a mirror match stays fair either way. What can move is the hit rate, and the worth of striking first.
    rules: roll-over
    set: {fight.initiative: a}
    vary:
      options.ties: all
    show: [a.hit, a.share]

  - title: "Not claimed: are the three weapon weights even?"
    rules: roll-over
    vary:
      a.weapon/b.weapon: light/medium,light/heavy,medium/heavy
    show: [a.share]
