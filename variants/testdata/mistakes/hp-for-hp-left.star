stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if foe.hp <= 0: ### warns: write hp_left
        count("kill")
