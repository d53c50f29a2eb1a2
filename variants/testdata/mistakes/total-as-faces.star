stat("hp", 10)

def act(me, foe):
    hurt(foe, max(roll("2d6")))  ### cannot take the max of a number ... rolls("2d6") gives a list
