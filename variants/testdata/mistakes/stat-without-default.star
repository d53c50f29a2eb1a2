stat("skill", 7)
stat("hp", 10)
stat("luck") ### stat is missing its default

def act(me, foe):
    pass
