stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(3, foe) ### needs a fighter here
