stat("hp", 10)

def act(me, foe):
    if -me.hp >= foe.hp_left: ### hp_left stops at 0
        count("overkill")
