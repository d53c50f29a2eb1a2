title: Three combat systems, side by side
text: >
  How hits, fumbles, criticals and damage change with skill under two drafts, roll-under and
  roll-over, and under percentile, the classic d100 rule that the first of them replaces.

# With nothing to vary or show, each rule set gets the standard report.
rules: [roll-under, percentile, roll-over]
