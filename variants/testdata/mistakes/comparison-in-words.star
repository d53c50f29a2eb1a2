stat("hp", 10)
stat("skill", 3)

def act(me, foe):
    if me.skill is greater than 3:  ### >= is at least
        hurt(foe, 1)
