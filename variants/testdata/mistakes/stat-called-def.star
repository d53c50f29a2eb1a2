stat("skill", 7)
stat("hp", 10)
stat("def", 12) ### keeps that word for itself

def act(me, foe):
    pass
