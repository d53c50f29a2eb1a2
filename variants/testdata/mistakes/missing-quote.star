stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    count("hit) ### closing quote
