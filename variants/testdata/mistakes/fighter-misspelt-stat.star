stat("hp", 5)
stat("skill", 5)
fighter("ogre", skil = 3)  ### no stat "skil". Did you mean "skill"?

def act(me, foe):
    count("attack")
    hurt(foe, 1)
