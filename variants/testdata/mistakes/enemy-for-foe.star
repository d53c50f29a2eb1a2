stat("hp", 10)

def act(me, foe):
    hurt(enemy, 3)  ### the other is foe
