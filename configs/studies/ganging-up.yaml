title: What are free parries and damage caps worth to a party?
text: >
  A duellist with a light weapon, a soldier with a medium one and a breaker with a heavy one meet a brute and
  some bandits. The foes either gang up on the first of the party still standing, or spread out, each to its
  own. The party always strikes the weakest foe. These fighters are ours, not the draft's: see them with
  "simulate list roll-over --fighters roll-over-cast".
rules: roll-over
fighters: roll-over-cast
sides: {a: the party, b: the foes}
set:
  a.team: duellist+soldier+breaker
  b.team: 4xbandit+brute
  a.targeting: weakest
show: [a.win, a.fallen]
duels: 30000

sections:
  - title: Free parries for everyone in the party
    text: Every weapon in the party gets this many. The foes keep the draft's.
    vary:
      a.weapon.free_parries: 0..6
      b.targeting: first, spread

  - title: A cap on the party's damage
    vary:
      a.weapon.cap: 4..16:2,none
      b.targeting: first, spread

  - title: A cap on the foes' damage
    vary:
      b.weapon.cap: 4..16:2,none
      b.targeting: first, spread

  - title: Changes to the draft, for both sides, against foes who gang up
    set: {b.targeting: first}
    drafts:
      as drafted: {}
      no free parries: {both.weapon.free_parries: 0}
      one more free parry: {weapons.light.free_parries: 3, weapons.medium.free_parries: 2, weapons.heavy.free_parries: 1}
      heavy weapons capped at 8: {weapons.heavy.cap: 8}

  - title: The same changes, against foes who spread out
    set: {b.targeting: spread}
    drafts:
      as drafted: {}
      no free parries: {both.weapon.free_parries: 0}
      one more free parry: {weapons.light.free_parries: 3, weapons.medium.free_parries: 2, weapons.heavy.free_parries: 1}
      heavy weapons capped at 8: {weapons.heavy.cap: 8}
