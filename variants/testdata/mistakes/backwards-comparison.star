stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if me.skill => 3: ### The comparisons are
        pass
