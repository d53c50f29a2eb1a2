stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    roll = roll("d20") ### Call the variable something else
    hurt(foe, roll)
