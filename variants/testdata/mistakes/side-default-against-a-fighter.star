stat("hp", 6)
fighter("ogre", hp = 30)
defaults("b.team=ogre b.hp=4") ### ogre has its own hp, 30 ... b.ogre.hp=30 ... b.ogre.hp=4

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))
