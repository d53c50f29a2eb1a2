stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, roll("d6")) + me.skill ### Check the brackets
