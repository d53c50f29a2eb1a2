stat("hp", 10)

def act(me, foe):
    if (roll("d6") > 3) == 1: ### True or False with a number, 1 ... never equal
        count("hit")
