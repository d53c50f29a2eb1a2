stat("hp", 10)

def act(me): ### must begin: def act(me, foe):
    pass
