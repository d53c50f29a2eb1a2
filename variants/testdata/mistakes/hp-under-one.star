stat("hp", 6)

def act(me, foe):
    count("attack")
    if 1 > foe.hp: ### hp_left
        count("kill")
