stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    pass

def act(me, foe): ### act is already defined on line 4
    pass
