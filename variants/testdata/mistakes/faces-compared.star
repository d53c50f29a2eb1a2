stat("hp", 10)

def act(me, foe):
    hurt(foe, 1 if rolls("2d6") >= 7 else 0)  ### cannot compare a list >= a number ... sum(dice)
