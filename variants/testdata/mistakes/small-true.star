stat("skill", 7)
stat("hp", 10)
mark("winded", false) ### Did you mean "False"?

def act(me, foe):
    pass
