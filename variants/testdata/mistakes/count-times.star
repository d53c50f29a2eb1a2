stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    count("hit", 2) ### count("hit", times = 2)
