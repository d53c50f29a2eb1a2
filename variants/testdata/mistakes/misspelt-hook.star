stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    pass

def initative(me): ### Did you mean "initiative"?
    return 1
