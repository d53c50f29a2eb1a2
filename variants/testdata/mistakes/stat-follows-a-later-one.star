stat("hp", lambda me: 6 * me.level)  ### hp cannot follow level ... Move level above hp
stat("level", 1)

def act(me, foe):
    count("attack")
    hurt(foe, 1)
