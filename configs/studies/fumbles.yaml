title: Fumbles against skill
text: >
  A fumble rate on one roll is not what players feel at the table. This study gives it three ways:
  per attack roll, per fight with any in defence, and as the chance of at least one in a fight.
rules: [roll-under, percentile, roll-over]
show: [a.fumble, a.all_fumble_per_duel, a.all_fumble_any]

sections:
  - title: Against the default foe
    text: Only a's skill changes.
    vary:
      a.skill: all

  - title: Between equals
    text: Both fighters have the skill shown.
    vary:
      both.skill: all

  - title: When a fumble costs an attack
    text: No draft says what a fumble does. Here the fumbler loses its next attack.
    vary:
      a.skill: all
    drafts:
      no effect: {}
      lose an attack: {options.fumble_effect: lose_attack}
    show: [a.share]

  - title: Criticals, for comparison
    text: The other end of the dice, against the default foe.
    vary:
      a.skill: all
    show: [a.crit]
