stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    fail("skill is too high") ### skill is too high
