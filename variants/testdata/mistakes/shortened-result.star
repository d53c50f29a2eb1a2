stat("skill", 7)
stat("hp", 10)

def test():
    return "critical" if roll("d20") == 20 else "miss"

def act(me, foe):
    result = roll(test)
    if result == "crit": ### Did you mean "critical"?
        count("crit")
