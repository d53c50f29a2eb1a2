stat("hp", 5)
fighter("ogre", hp = 0)  ### hp must be at least 1

def act(me, foe):
    count("attack")
    hurt(foe, 1)
