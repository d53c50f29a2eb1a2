stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    foe.hp -= 3 ### hurt(fighter, amount)
