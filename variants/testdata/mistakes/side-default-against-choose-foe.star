stat("hp", 6)
defaults("b.targeting=random") ### turns off choose_foe ... a.targeting=rules

def act(me, foe):
    count("attack")
    hurt(foe, roll("d3"))

def choose_foe(me):
    return me.foes[-1]
