stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    count("hit_any") ### "hit_any" is reserved
