stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    for i in range(me.skill / 2): ### Use //
        hurt(foe, 1)
