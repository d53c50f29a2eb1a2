stat("skill", 7)
stat("hp", 10)
plan("attack", ["attack", "defend"])

def act(me, foe):
    if "defned" in foe.plan: ### Did you mean "defend"?
        hurt(foe, 1)
