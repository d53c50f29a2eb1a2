stat("hp", 10)

def act(me, foe):
    hurt foe 3  ### hurt(foe, 3)
