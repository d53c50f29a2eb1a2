stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, skill) ### me.skill or foe.skill
