stat("skill", 7)
stat("hp", 10)
stat("shield", True)

def act(me, foe):
    if foe.shield == "true": ### True or False
        hurt(foe, 1)
