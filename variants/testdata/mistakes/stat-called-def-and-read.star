stat("skill", 7)
stat("hp", 10)
stat("def", 12)

def act(me, foe):
    hurt(foe, foe.def) ### keeps this word for itself
