stat("hp", 6)
mark("gap", 12, shared = True)

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))

def close(f):
    nearer = f.gap - 1
    f.gap = max(0, nearer) ### each_round

def start_round(me):
    if me.gap == 0:
        return
    close(me)
