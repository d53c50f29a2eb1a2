stat("hp", 10)

def act(me, foe):
    hurt(foe, 2 if fight.round == 0 else 1) ### round counts from 1
