stat("hp", 6)
stat("dice", "2d6")

def act(me, foe):
    count("attack")
    if roll(me.dice) + 1 in ("11", "12"): ### without quotes
        hurt(foe, roll("d3"))
