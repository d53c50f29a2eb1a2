stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, me.skil) ### no stat or mark "skil". Did you mean "skill"?
