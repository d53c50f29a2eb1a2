stat("hp", 6)

def act(me, foe):
    count("attack")
    for step in [end_turn]: ### cannot also call it
        step(me)

def end_turn(me):
    heal(me, 1)
