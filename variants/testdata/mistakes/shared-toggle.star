stat("hp", 6)
mark("night", False, shared = True)

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))

def end_round(me):
    me.night = not me.night ### each_round
