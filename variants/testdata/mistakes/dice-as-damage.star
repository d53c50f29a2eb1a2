stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, "1d6") ### write roll("1d6")
