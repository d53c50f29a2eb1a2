stat("hp", 10)

def bleeding(n):
    return lambda me: hurt(me, n)

end_trun = bleeding(1) ### Did you mean "end_turn"?

def act(me, foe):
    hurt(foe, 1)
