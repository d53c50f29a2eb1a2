stat("hp", 10)
stat("skill", 3)

def act(me, foe):
    if me.skill > 3 AND me.skill < 5:  ### in small letters
        hurt(foe, 1)
