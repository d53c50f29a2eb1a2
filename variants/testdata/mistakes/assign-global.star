stat("skill", 7)
stat("hp", 10)
BONUS = 0

def act(me, foe):
    BONUS = 2 ### cannot change in a fight
