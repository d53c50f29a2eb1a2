stat("hp", 10)

def act(me, foe):
    for each foe:  ### for victim in me.foes:
        hurt(foe, 1)
