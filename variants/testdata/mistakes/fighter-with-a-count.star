stat("hp", 5)
fighter("rat", count = 4)  ### b.team=4xrat

def act(me, foe):
    count("attack")
    hurt(foe, 1)
