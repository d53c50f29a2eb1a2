stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    rolls = []
    while me.skill > 0: ### go on for ever
        rolls = rolls + [roll("d6")]
