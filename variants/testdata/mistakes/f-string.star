stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, roll(f"{me.skill}d6")) ### "%dd6" % me.skill
