stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    if roll("d6") > 3:
        count("hit")
	hurt(foe, 1) ### mix of tabs and spaces
