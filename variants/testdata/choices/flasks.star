"""Each flask can be drunk, or thrown to set the foe alight."""

stat("hp", 14)
stat("flasks", 2)
mark("left", lambda me: me.flasks)
mark("burning", False)

def act(me, foe):
    moves = ["strike"] + (["drink", "throw"] if me.left else []) + (["smother"] if me.burning else [])
    move = choose(me, "move", moves)
    if move == "strike":
        count("attack")
        if roll("d20") >= 9:
            hurt(foe, roll("d6"))
    elif move == "smother":
        me.burning = False
    else:
        me.left -= 1
        if move == "drink":
            heal(me, roll("d4") + 2)
        elif roll("d6") >= 3:
            foe.burning = True
    if me.burning:
        hurt(me, 2)
        me.burning = roll("d6") <= 4
