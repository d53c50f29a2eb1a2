stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if roll("d6") = 6: ### To compare, write ==
        hurt(foe, 1)
