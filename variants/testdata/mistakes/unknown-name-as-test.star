stat("hp", 6)

def act(me, foe):
    count("attack")
    if doubles: ### is not defined ... doubles = ...
        hurt(foe, roll("d3"))
