stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    count("attack")
    count = 3 ### Call the variable something else
    hurt(foe, count)
