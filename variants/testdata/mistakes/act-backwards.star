stat("hp", 10)

def act(foe, me): ### must begin: def act(me, foe):
    hurt(foe, 1)
