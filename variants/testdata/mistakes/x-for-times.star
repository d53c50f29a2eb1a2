stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    damage = 2 x me.skill ### To multiply, write *
