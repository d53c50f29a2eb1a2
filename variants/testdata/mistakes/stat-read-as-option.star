stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, options.skill) ### write me.skill
