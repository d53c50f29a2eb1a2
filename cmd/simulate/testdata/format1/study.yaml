format: 1
title: Format 1, with every key
text: Is the spear too good?
rules: rules.star
weapons: weapons.csv
duels: 10k
seed: 3
method: exact
set:
  fight.initiative: a
show: [a.win, rounds]
targets:
  - a.win = 50%..90%
sections:
  - title: Weapons
    vary:
      a.weapon: [club, spear]
  - title: Drafts
    drafts:
      as it is: {}
      clumsy foe: {b.skill: 5}
  - title: A search
    tune:
      b.weapon.reach: 0..5
    targets:
      - a.win = 60.6%
