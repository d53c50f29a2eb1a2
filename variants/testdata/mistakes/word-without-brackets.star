stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    drop ### a name alone does nothing
