stat("hp", 6)

def act(me, foe):
    count("attack")
    hurt(foe, roll("%dd6>=7" % me.hp)) ### {%dd6}cs>=7 ... %dd6cs>=7
