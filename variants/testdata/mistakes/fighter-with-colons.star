stat("hp", 10)
fighter("goblin", hp: 3)  ### fighter("goblin", hp = 7)
