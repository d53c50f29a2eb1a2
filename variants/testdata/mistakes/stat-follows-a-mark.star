mark("rage", 0)
stat("hp", lambda me: 6 + me.rage)  ### rage has no value until the fight begins

def act(me, foe):
    count("attack")
    hurt(foe, 1)
