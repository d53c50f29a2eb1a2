stat("hp", 6)

def act(me, foe):
    count("attack")
    if not foe.hp: ### hp_left
        count("kill")
