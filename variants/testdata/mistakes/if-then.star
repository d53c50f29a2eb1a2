stat("hp", 10)
stat("skill", 3)

def act(me, foe):
    if me.skill > 3 then:  ### just a colon
        hurt(foe, 1)
