title: What should the damage caps be?
show: [a.share]

sections:
  - title: Under roll-under, against a sword
    text: >
      Each curve raises a's cap alone, so it levels off where a higher cap stops buying anything.
      Damage is read off the attack die, so no cap above the fighter's target can matter.
    rules: roll-under
    vary:
      a.weapon.cap: 4..20,none
      both.skill: [40, 60, 80, 100]

  - title: Under roll-over, heavy against light
    text: Here a holds the heavy weapon, which has no cap in the draft.
    rules: roll-over
    set: {a.weapon: heavy, b.weapon: light}
    vary:
      weapons.heavy.cap: 4..24,none
      both.brawn: [0, 2, 4]

  - title: Caps that even out roll-over's three weights
    rules: roll-over
    tune:
      weapons.medium.cap: 6..14,none
      weapons.heavy.cap: 6..14,none
    vary:
      a.weapon/b.weapon: light/medium,light/heavy,medium/heavy
    targets:
      - a.share = 50%
