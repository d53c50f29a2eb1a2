# with a.skill=12
stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if me.skill > 10 and roll("d100") == 1:
        hurt(foe, foe.skll) ### no stat or mark "skll" ... for side a, with a.skill=12
