stat("hp", 10)

def attack():
    if roll("d6") > 3:
        return "hit"
    return "miss"

def act(me, foe):
    result = attack()
    if result: ### any text counts as true, even "miss"
        hurt(foe, 1)
