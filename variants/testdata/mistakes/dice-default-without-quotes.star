stat("skill", 7)
stat("hp", 10)
stat("damage", 1d8) ### Dice go in quotes

def act(me, foe):
    pass
