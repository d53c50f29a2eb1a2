stat("skill", 7)
stat("hp", 10)

def lucky():
    return roll("d6") == 6

def act(me, foe):
    if lucky: ### lucky(...)
        hurt(foe, 1)
