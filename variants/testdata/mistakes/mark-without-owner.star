stat("skill", 7)
stat("hp", 10)
mark("winded", False)

def act(me, foe):
    winded = True ### me.winded or foe.winded
