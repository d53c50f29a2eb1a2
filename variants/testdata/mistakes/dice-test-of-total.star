stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if roll("2d6>=7"): ### always 0 ... roll("2d6") >= 7 ... 2d6cs>=7
        hurt(foe, 1)
