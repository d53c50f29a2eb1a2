stat("hp", 10)
mark("light", "day", shared = True)

def end_round(me):
    if me.light == "day":
        me.light = "night" ### light is shared ... each_round
    else:
        me.light = "day"

def act(me, foe):
    hurt(foe, 2 if me.light == "night" else 1)
