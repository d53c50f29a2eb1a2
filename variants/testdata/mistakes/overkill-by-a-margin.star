stat("hp", 10)

def act(me, foe):
    if -me.hp >= foe.hp_left: ### warns: hp_left stops at 0
        count("overkill")
