stat("skill", 7)
stat("hp", 10)

def blow(me, bonus):
    return me.skill + bonus

def act(me, foe):
    hurt(foe, blow(me)) ### blow missing 1 argument
