stat("skill", 7)
stat("hp", 10)
mark("luck", same_as("skill")) ### lambda me: me.skill

def act(me, foe):
    pass
