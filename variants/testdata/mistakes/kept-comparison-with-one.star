stat("hp", 10)

def act(me, foe):
    hit = roll("d6") > 3
    if hit == 1: ### warns: never equal to a number
        count("hit")
