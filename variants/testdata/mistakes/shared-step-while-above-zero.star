stat("hp", 6)
mark("gap", 12, shared = True)

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))

def end_round(me):
    if me.gap > 0 and fight.round > 1:
        me.gap -= 1 ### each_round
