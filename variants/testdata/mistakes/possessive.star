stat("hp", 10)

def act(me, foe):
    damage = foe's skill  ### A dot joins
    hurt(foe, damage)
