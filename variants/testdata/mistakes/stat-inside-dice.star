stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, roll("2d6 + me.skill")) ### A stat goes outside the quotes
