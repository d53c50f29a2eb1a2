stat("hp", 6)

def act(me, foe):
    count("attack")
    if me.hp <= me.hp // 2: ### hp_left
        hurt(foe, roll("d3"))
