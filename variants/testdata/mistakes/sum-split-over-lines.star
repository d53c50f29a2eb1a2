stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    damage = roll("d6")
    + me.skill ### brackets round the whole
    hurt(foe, damage)
