stat("skill", 7)
stat("hp", 10)

def blow():
    damage = roll("d6")

def act(me, foe):
    hurt(foe, blow()) ### ended without return
