stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if 3 < roll("d6") < 6: ### a < b and b < c
        pass
