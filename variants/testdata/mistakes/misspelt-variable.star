stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    damage = roll("d6")
    if damage == 6:
        damge = 12 ### Did you mean "damage"?
    hurt(foe, damage)
