stat("skill", 7)
stat("hp", 10)
while True: pass ### go on for ever

def act(me, foe):
    pass
