stat("skill", 7)
stat("hp", 10)
stat("luck" 3) ### missing comma

def act(me, foe):
    pass
