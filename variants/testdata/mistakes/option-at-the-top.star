stat("skill", 7)
stat("hp", 10)
option("wound", 2)
WOUND = options.wound ### only inside a function

def act(me, foe):
    pass
