stat("hp", 6)

def act(me, foe):
    count("attack")
    if roll("d20"): ### never 0
        hurt(foe, roll("d3"))
