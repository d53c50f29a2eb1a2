# with a.skill=3
stat("skill", 7)
stat("hp", 10)
mark("range", lambda me: me.skill, shared = True) ### starts as 3 for a but 7 for b

def act(me, foe):
    pass
