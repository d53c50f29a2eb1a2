stat("skill", 7)
stat("hp", 10)
mark("winded") ### mark is missing its start

def act(me, foe):
    pass
