stat("hp", 10)
stat("damage", "1d6")

def act(me, foe):
    hurt(foe, me.damage * 2)  ### roll(me.damage) * 2
