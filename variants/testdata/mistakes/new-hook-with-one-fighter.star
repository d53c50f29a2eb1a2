stat("hp", 6)

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))

def each_round(me): ### def each_round(a, b):
    hurt(me, 1)
