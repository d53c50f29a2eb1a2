stat("skill", 7)
stat("hp", 10)
mark("wounds", []) ### cannot hold a list

def act(me, foe):
    pass
