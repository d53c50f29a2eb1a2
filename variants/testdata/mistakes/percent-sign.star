stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if roll("d100") <= 50%: ### without the %
        pass
