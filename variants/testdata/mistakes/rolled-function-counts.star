stat("skill", 7)
stat("hp", 10)

def blow():
    count("hit") ### a rolled function cannot count ... blow was called from line 9
    return 1

def act(me, foe):
    hurt(foe, roll(blow))
