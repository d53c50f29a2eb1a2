stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, sum(roll("d6") for i in range(3))) ### square brackets
