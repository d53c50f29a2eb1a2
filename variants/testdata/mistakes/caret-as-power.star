stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, me.skill ^ 2) ### not a power
