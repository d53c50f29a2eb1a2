stat("hp", 5)
fighter("ogre")
defaults("b.team=orge")  ### no fighter "orge". Did you mean "ogre"?

def act(me, foe):
    count("attack")
    hurt(foe, 1)
