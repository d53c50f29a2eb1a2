stat("hp", 10)
choose_foe = "weakest" ### choose_foe must be a function

def act(me, foe):
    hurt(foe, 1)
