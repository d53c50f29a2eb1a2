stat("hp", 6)

def act(me, foe):
    count("attack")
    if round == 1: ### fight.round
        hurt(foe, roll("d3"))
