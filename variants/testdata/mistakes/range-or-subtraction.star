stat("hp", 6)
stat("damage", "1")

def act(me, foe):
    count("attack")
    hurt(foe, roll("%s-%d" % (me.damage, 2))) ### "1-2" could be a range
