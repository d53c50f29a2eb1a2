stat("hp", 10)

def act(me, foe):
    if foe.hp_left < 0: ### hp_left stops at 0
        count("overkill")
