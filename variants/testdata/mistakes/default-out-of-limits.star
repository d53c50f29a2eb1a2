stat("skill", 7)
stat("hp", 10)
stat("luck", 9, max = 5) ### must be at most 5

def act(me, foe):
    pass
