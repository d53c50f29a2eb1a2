stat("hp", 5)
def end_turn(me, foe):  ### this must begin: def end_turn(me):
    pass

def act(me, foe):
    count("attack")
    hurt(foe, 1)
