stat("skill", 7)
stat("hp", 10)
option("wound", 2)

def act(me, foe):
    hurt(foe, me.wound) ### write options.wound
