stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    left = me.skill
    while left != 0: ### go on for ever
        left -= 2
