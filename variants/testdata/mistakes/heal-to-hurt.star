stat("hp", 6)

def act(me, foe):
    count("attack")
    heal(foe, -roll("d6")) ### hurt(fighter, amount)
