title: What is a free parry worth?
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
    text: a has skill 6 and a light weapon. Each foe has skill 2 and 8 hit points.
    set: {a.weapon: light, a.skill: 6, b.skill: 2, b.hp: 8}
    vary:
      a.weapon.free_parries: 0..6
      b.count: 1..3

  - title: The same, when both sides choose their best plan
    text: A fighter short of free parries can spend an action to defend, which could make them worth less.
    set: {a.weapon: light, a.skill: 6, b.skill: 2, b.hp: 8, both.plan: best}
    vary:
      a.weapon.free_parries: 0..6
      b.count: 1..3
    method: auto
