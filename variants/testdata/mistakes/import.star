stat("skill", 7)
stat("hp", 10)
import random ### cannot import

def act(me, foe):
    pass
