stat("hp", lambda me: me.hp + 1)  ### hp cannot follow itself

def act(me, foe):
    count("attack")
    hurt(foe, 1)
