title: Overview
rules: [roll-under, percentile, roll-over]
