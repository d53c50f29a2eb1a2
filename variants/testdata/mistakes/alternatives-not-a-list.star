stat("skill", 7)
stat("hp", 10)
option("wound", 2, alternatives = 3) ### list in square brackets

def act(me, foe):
    pass
