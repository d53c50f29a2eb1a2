stat("skill", 7)
stat("hp", 10)

def test():
    return "critical" if roll("d20") == 20 else "miss"

def act(me, foe):
    if roll(test) in ("critcal", "miss"): ### Did you mean "critical"?
        hurt(foe, 1)
