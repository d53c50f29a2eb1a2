stat("hp", 10)
stat("shield", "no")

def act(me, foe):
    if foe.shield: ### any text counts as true, even "no"
        return
    hurt(foe, 1)
