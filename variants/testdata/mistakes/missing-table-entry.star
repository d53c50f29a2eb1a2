stat("skill", 7)
stat("hp", 10)
BONUS = {6: 1}

def act(me, foe):
    hurt(foe, BONUS[me.skill]) ### no entry for 7
