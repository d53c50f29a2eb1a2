stat("hp", 10)
Armour: 2  ### stat("armour", 2
