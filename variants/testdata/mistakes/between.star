stat("hp", 10)
stat("skill", 3)

def act(me, foe):
    if me.skill between 3 and 5:  ### die >= 3 and die <= 5
        hurt(foe, 1)
