stat("hp", 6)

def act(me, foe):
    count("attack")
    if rolls("2d6") == [6, 6]: ### (a tuple) with a list
        hurt(foe, roll("d3"))
