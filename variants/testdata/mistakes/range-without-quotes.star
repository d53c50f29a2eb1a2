stat("hp", 6)

def act(me, foe):
    if roll("d20") == 19-20: ### a subtraction ... face >= 19 and face <= 20
        hurt(foe, 2)
