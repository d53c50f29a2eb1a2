stat("hp", 10)

def act(me, foe):
    hurt(foe, roll("2d6")[0])  ### cannot use square brackets after a number ... a list is needed
