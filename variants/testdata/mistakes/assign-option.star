stat("skill", 7)
stat("hp", 10)
option("wound", 2)

def act(me, foe):
    options.wound = 3 ### cannot be assigned
