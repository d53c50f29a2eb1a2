stat("hp", 10)
stat("skill", 3)

def act(me, foe):
    when me.skill > 3:  ### Write if for when
        hurt(foe, 1)
