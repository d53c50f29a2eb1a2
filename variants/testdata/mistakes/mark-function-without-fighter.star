stat("skill", 7)
stat("hp", 10)
mark("luck", lambda: 3) ### takes one fighter

def act(me, foe):
    pass
