stat("skill", 7)
stat("hp", 10)
stat("luck", 1, grid = 1..5) ### A range goes in quotes

def act(me, foe):
    pass
