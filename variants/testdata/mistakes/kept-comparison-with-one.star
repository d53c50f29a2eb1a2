stat("hp", 10)

def act(me, foe):
    hit = roll("d6") > 3
    if hit == 1: ### True or False with a number, 1 ... never equal
        count("hit")
