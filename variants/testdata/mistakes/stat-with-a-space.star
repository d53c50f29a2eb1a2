stat("skill", 7)
stat("hp", 10)
stat("armour class", 12) ### use letters, digits and _

def act(me, foe):
    pass
