stat("skill", 7)
stat("hp", 10)
weapon("axe", reach = 1)
weapon("spear", raech = 2) ### "raech" where another has "reach"

def act(me, foe):
    pass
