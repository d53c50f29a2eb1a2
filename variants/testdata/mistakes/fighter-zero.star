stat("hp", 10)

def act(me, foe):
    hurt(foe, 2 if me.number == 0 else 1) ### number counts from 1
