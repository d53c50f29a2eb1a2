stat("hp", 10)

def act(me, foe):
    hurt(foe, max(1, me.hp * 0,5)) ### write 0.5
