stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if "d20" > 10: ### cannot compare text > a number ... roll("d6")
        hurt(foe, 1)
