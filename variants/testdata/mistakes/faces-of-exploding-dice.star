stat("hp", 6)

def act(me, foe):
    count("attack")
    hurt(foe, rolls("3d6!")[0]) ### 3d6!! ... 3d6x
