stat("hp", 10)

def act(me, foe):
    repeat 3 times:  ### for i in range(3):
        hurt(foe, 1)
