stat("hp", 10)
stat("skill", 2)

def act(me, foe):
    count("attack")
    hurt(foe, roll("%dd6ro<2" % me.skill)) ### in Roll20 ... write %dd6ro<=2 ... %dd6ro<=1
