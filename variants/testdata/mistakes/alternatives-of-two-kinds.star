stat("skill", 7)
stat("hp", 10)
option("wound", 2, alternatives = [True]) ### not all of one kind

def act(me, foe):
    pass
