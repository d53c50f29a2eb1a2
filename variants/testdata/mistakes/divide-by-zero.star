# with b.skill=0
stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, 14 // foe.skill) ### divides by zero ... b.skill=0
