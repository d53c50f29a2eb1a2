stat("skill", 7)
stat("hp", 10)
location("head", hp = lambda me: me.hp / 3) ### whole number of hit points

def act(me, foe):
    pass
