stat("skill", 7)
stat("hp", 10)

def again(): return again() ### go on for ever

def act(me, foe):
    again()
