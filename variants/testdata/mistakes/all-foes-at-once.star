stat("hp", 10)

def act(me, foe):
    hurt(me.foes, 3)  ### needs a fighter ... for other in me.foes:
