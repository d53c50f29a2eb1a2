stat("skill", 7)
stat("hp", 10)
weapon("axe", "1d8") ### weapon("axe", damage = "1d8")

def act(me, foe):
    pass
