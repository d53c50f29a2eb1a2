stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if me.skill > 3:
        pass
    else if me.skill > 2: ### Write elif
        pass
