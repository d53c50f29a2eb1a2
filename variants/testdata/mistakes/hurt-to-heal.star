stat("hp", 10)

def act(me, foe):
    hurt(me, -roll("d8")) ### heal(fighter, amount)
