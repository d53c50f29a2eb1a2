stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    stat("luck", 1) ### belongs at the top of the file
