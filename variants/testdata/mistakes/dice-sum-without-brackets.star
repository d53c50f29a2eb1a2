stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, roll("%dd6" % me.skill + 1)) ### Put brackets round the sum
