stat("skill", 7)
stat("hp", 10)
stat("luck", 1)
stat("luck", 2) ### already in use

def act(me, foe):
    pass
