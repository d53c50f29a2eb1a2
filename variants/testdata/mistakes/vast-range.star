stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, max(range(1000000000))) ### almost for ever
