stat("hp", 6)
chose_foe = lambda me: me.foes[-1] ### Did you mean "choose_foe"?

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))
