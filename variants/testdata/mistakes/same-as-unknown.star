stat("skill", 7)
stat("hp", 10)
stat("parry", same_as("skil")) ### Did you mean "skill"?

def act(me, foe):
    pass
