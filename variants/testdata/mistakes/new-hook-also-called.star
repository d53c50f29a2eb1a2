stat("hp", 6)

def act(me, foe):
    count("attack")

def start_fight(a, b):
    each_round(a, b) ### cannot also call it

def each_round(a, b):
    hurt(a, 1)
