stat("hp", 6)

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))

def end_turn(foe): ### def end_turn(me):
    hurt(foe, 1)
