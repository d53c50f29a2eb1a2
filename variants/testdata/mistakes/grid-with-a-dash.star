stat("skill", 7)
stat("hp", 10)
stat("luck", 1, grid = "1-5") ### 1..5

def act(me, foe):
    pass
