# A study: run it with "simulate report FILE.yaml".
format: 1
title: Is the heavy weapon too good?
text: A light weapon against a heavy one, as brawn and the light weapon's free parries change.

# A built-in rule set, or the path of a .star file from this one.
rules: roll-over

# The same in every matchup. "simulate list roll-over" shows what can be set.
set:
  a.weapon: light
  b.weapon: heavy

# Every combination of these is played.
vary:
  both.brawn: 0..4
  weapons.light.free_parries: [0, 1, 2]

show: [a.share, rounds]

# Each must hold in every matchup, or the command exits with status 1.
# To ask for a fair fight, add:  - a.share = 40%..60%
targets:
  - rounds = ..6
