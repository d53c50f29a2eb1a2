stat("hp", 10)
stat("damage", "1-6") ### warns: not a range: write 1d6

def act(me, foe):
    hurt(foe, roll(me.damage))
