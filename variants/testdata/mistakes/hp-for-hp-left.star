stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if foe.hp <= 0: ### write hp_left
        count("kill")
