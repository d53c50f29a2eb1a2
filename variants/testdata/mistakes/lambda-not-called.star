stat("hp", 6)
lucky = lambda: roll("d6") == 6

def act(me, foe):
    count("attack")
    if not lucky: ### lucky(...)
        hurt(foe, roll("d3"))
