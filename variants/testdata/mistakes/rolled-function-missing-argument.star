stat("skill", 7)
stat("hp", 10)

def blow(bonus):
    return roll("d6") + bonus

def act(me, foe):
    hurt(foe, roll(blow)) ### blow missing 1 argument
