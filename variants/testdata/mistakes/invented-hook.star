stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    pass

def after_blow(me): ### nothing calls after_blow
    hurt(me, 1)
