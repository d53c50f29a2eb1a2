stat("hp", 10)

def act(me, foe):
    if roll("1d6>=5") == True: ### compares a number with True
        count("hit")
