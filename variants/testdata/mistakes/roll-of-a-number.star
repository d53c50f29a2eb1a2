stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, roll(me.skill)) ### could mean "d7" or just 7
