stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if roll("d6") > 3 ### ends with a colon
        hurt(foe, 1)
