stat("skill", 7)
stat("hp", 10)
SEEN = []

def blow():
    SEEN.append(1) ### cannot change in a fight
    return len(SEEN)

def act(me, foe):
    hurt(foe, roll(blow))
