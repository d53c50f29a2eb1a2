stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, 1 + (me.skill > 3)) ### (1 if ... else 0)
