stat("hp", 5)
option("pace", lambda me: 1)  ### only a stat can be worked out

def act(me, foe):
    count("attack")
    hurt(foe, 1)
