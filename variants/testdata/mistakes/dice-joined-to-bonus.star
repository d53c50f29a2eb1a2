stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, roll("1d6" + str(me.skill))) ### would make "1d62"
