stat("hp", 10)

def act(me, foe):
    hurt(foe, roll("2-12")) ### a range ... 2d6 or 1d11+1
