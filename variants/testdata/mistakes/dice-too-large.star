stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, roll("99999d99999")) ### limit
