stat("hp", 10)
RESULT = {(1, 3): "miss", (4, 6): "hit"}

def act(me, foe):
    if roll(RESULT): ### any text counts as true
        hurt(foe, 1)
