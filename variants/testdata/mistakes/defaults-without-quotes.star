stat("hp", 10)
defaults(a.team = goblin)  ### Settings go in quotes
