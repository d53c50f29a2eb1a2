stat("hp", 10)

def act(me, foe):
    if (roll("d6") > 3) == 1: ### warns: never equal to a number
        count("hit")
