title: What is a free parry worth, and how many should a weapon have?
text: >
  A foe makes two attacks a round, so in a duel a third free parry is never used. It earns its place
  only against several foes.
rules: roll-over
show: [a.share]

sections:
  - title: Against one equal foe
    vary:
      a.weapon.free_parries: 0..6

  - title: A veteran against one, two and three weaker foes
    sides: {a: the veteran, b: the weaker side}
    set: {a.weapon: light, a.skill: 6, b.skill: 2, b.hp: 8}
    vary:
      a.weapon.free_parries: 0..7
      b.count: 1..3

  - title: The same, when both sides choose their best plan
    text: A fighter short of free parries can spend an action to defend, which could make them worth less.
    sides: {a: the veteran, b: the weaker side}
    set: {a.weapon: light, a.skill: 6, b.skill: 2, b.hp: 8, both.plan: best}
    vary:
      a.weapon.free_parries: 0..7
      b.count: 1..3
    method: auto

  - title: The counts that best even out the three weights
    tune:
      weapons.light.free_parries: 0..3
      weapons.medium.free_parries: 0..3
      weapons.heavy.free_parries: 0..3
    vary:
      a.weapon/b.weapon: light/medium,light/heavy,medium/heavy
    targets:
      - a.share = 50%
