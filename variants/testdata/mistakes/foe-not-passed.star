stat("skill", 7)
stat("hp", 10)

def blow():
    return foe.skill ### between the brackets of its def line

def act(me, foe):
    hurt(foe, blow())
