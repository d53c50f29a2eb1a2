stat("skill", 7)
stat("hp", 10)
BONUS = roll("d6") ### only once the fight has begun

def act(me, foe):
    pass
