"""Heavy blows and dodges both cost breath, and only a turn's rest brings it back."""

stat("hp", 16)
stat("breath", 4)
mark("left", lambda me: me.breath)

def act(me, foe):
    move = choose(me, "move", ["jab", "rest"] + (["swing"] if me.left >= 2 else []))
    if move == "rest":
        me.left = min(me.breath, me.left + 3)
        return
    count("attack")
    if move == "swing":
        me.left -= 2
    if roll("d6") <= 2:
        return
    damage = roll("2d4") if move == "swing" else roll("d3")
    if foe.left and choose(foe, "dodge", [False, True]):
        foe.left -= 1
        damage = max(0, damage - 3)
    hurt(foe, damage)
