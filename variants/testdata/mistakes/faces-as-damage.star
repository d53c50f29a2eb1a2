stat("hp", 10)

def act(me, foe):
    hurt(foe, rolls("2d6"))  ### must be a number ... sum(dice)
