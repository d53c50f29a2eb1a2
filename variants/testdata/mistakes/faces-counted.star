stat("hp", 10)

def act(me, foe):
    hurt(foe, rolls("2d6").count(6))  ### cannot read ".count" from a list ... To count the sixes
