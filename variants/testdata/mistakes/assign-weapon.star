stat("skill", 7)
stat("hp", 10)
weapon("axe", damage = "1d8")

def act(me, foe):
    me.weapon.damage = "1d4" ### stays the same through a fight
