stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    damage = roll("d6")
    min(damage, 4) ### Keep the answer
    hurt(foe, damage)
