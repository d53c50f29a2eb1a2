stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    pass

def end_round(me): ### warns: nothing calls end_round
    hurt(me, 1)
