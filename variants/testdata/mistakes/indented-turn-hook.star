stat("hp", 6)

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))
    def end_turn(me): ### left margin
        heal(me, 1)
