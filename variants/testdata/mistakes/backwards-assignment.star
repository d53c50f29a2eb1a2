stat("hp", 10)
stat("skill", 3)

def act(me, foe):
    me.skill + 2 = 3  ### on the left of = ... The name comes first
