stat("hp", 10)
stat("damage", "1d6")

def act(me, foe):
    damage = me.damage + 2  ### cannot work out text + a number ... roll(me.damage) + 2
    hurt(foe, damage)
