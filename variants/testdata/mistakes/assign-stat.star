stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    foe.skill -= 1 ### use a mark
