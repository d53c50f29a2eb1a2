### in the file: no stat called hp ... stat("hp", 10)
stat("skill", 7)

def act(me, foe):
    pass
