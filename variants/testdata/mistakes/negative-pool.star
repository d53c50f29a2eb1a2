# with a.skill=1
stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, roll("%dd6>=5" % (me.skill - 3))) ### "-2d6>=5" is fewer than no dice ... with a.skill=1
