stat("hp", 5)
def fallen_trun(me):  ### Did you mean "fallen_turn"?
    pass

def act(me, foe):
    count("attack")
    hurt(foe, 1)
