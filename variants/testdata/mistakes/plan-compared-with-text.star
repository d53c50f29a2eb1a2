stat("skill", 7)
stat("hp", 10)
plan("attack", ["attack", "defend"])

def act(me, foe):
    if me.plan == "attack": ### a plan is a tuple
        hurt(foe, 1)
