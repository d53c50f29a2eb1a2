stat("hp", 10)
stat("skill", 2)

def act(me, foe):
    count("attack")
    hurt(foe, roll("%dd6ro<2" % me.skill)) ### warns: %dd6ro<2 does not reroll a 2 ... write %dd6ro<=2
