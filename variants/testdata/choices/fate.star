"""A point of fate throws any die again, yours or the foe's."""

stat("hp", 12)
stat("fate", 3)
mark("left", lambda me: me.fate)

def act(me, foe):
    count("attack")
    face = roll("d8")
    if me.left and choose(me, "throw_again", [False, True], habit = face == 1):
        me.left -= 1
        face = roll("d8")
    if foe.left and choose(foe, "force_again", [False, True], habit = face == 8):
        foe.left -= 1
        face = roll("d8")
    hurt(foe, max(0, face - 3))
