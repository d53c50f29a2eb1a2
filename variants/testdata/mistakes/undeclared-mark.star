stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    foe.stunned = True ### mark("stunned", ...)
