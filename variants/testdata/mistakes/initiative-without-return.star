stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    pass

def initiative(me): ### must return a number
    roll("d20")
