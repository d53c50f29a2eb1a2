stat("skill", 7)
stat("hp", 10)
// my rules ### A comment starts with #

def act(me, foe):
    pass
