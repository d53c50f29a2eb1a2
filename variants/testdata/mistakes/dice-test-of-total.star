stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if roll("2d6>=7"): ### warns: always 0 ... roll("2d6") >=7
        hurt(foe, 1)
