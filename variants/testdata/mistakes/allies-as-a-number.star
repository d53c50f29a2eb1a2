stat("hp", 10)

def act(me, foe):
    hurt(foe, me.allies + 1)  ### cannot work out a list + a number ... len(me.foes)
