stat("health", 10) ### no stat called hp ... rename it

def act(me, foe):
    pass
