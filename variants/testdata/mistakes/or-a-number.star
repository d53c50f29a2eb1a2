stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if roll("d20") == 19 or 20: ### face in (19, 20)
        hurt(foe, 1)
