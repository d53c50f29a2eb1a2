stat("hp", 6)

def act(me, foe):
    count("attack")
    mine = roll("2d6")
    if mine == "doubles": ### a number with text, "doubles"
        hurt(foe, roll("d3"))
