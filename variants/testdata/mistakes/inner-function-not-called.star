stat("hp", 6)

def act(me, foe):
    count("attack")
    def lands():
        return roll("d6") > 3
    if lands: ### lands(...)
        hurt(foe, roll("d3"))
