stat("skill", 7)
stat("hp", 10)
stat("weapon", "ax") ### Did you mean "axe"?
weapon("axe", damage = "1d8")

def act(me, foe):
    pass
