stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hrut(foe, 1) ### Did you mean "hurt"?
