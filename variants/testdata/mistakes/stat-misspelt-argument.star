stat("skill", 7)
stat("hp", 10)
stat("luck", 1, gird = "1..5") ### grid

def act(me, foe):
    pass
