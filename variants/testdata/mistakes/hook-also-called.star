stat("hp", 6)

def act(me, foe):
    count("attack")
    rest(me) ### between fights in a row ... my_rest ... rest = my_rest

def rest(me):
    heal(me, 6)
