stat("hp", 6)
mark("gap", 12, shared = True)

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))

def start_round(me):
    me.gap = max(0, me.gap - 1) ### several times a round ... each_round ... if me.standing
