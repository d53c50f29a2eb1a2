stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if roll("d6") > 3:
        damage = 2
    hurt(foe, damage) ### damage is used before it is given a value
