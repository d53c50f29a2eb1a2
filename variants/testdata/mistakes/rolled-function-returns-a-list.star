stat("skill", 7)
stat("hp", 10)

def pair():
    return [roll("d6"), roll("d6")]

def act(me, foe):
    hurt(foe, roll(pair)[0]) ### cannot return a list
