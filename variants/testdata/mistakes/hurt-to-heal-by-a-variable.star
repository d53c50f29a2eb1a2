stat("hp", 10)

def act(me, foe):
    cure = 0 - roll("d8")
    hurt(me, cure) ### heal(fighter, amount)
