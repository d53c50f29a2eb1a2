stat("hp", 6)

def act(me, foe):
    count("attack")
    if "doubles": ### "doubles" always comes out the same ... rolls("2d6")
        hurt(foe, roll("d3"))
