stat("hp", 10)
stat("skill", 3)

def act(me, foe):
    hurt(foe, rolls("2d6") + me.skill)  ### cannot work out a list + a number ... sum(dice)
