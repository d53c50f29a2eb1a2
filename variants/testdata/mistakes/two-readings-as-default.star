stat("hp", 6)
stat("damage", "4d6!kh3") ### 4d6!!kh3 ... 4d6xkh3

def act(me, foe):
    count("attack")
    hurt(foe, roll(me.damage))
