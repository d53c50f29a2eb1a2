stat("hp", 6)

def act(me, foe):
    count("attack")
    each_round(me, foe) ### cannot also call it

def each_round(a, b):
    hurt(a, 1)
