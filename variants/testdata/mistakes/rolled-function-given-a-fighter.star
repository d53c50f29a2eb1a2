stat("skill", 7)
stat("hp", 10)

def blow(foe):
    hurt(foe, 1)

def act(me, foe):
    roll(blow, foe) ### cannot be given a whole fighter
