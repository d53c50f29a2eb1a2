stat("hp", 6)

def act(me, foe):
    count("attack")
    total = roll("2d6")
    if total == 1: ### 2d6 gives 2 to 12
        hurt(foe, roll("d3"))
