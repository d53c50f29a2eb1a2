stat("skill", 7)
stat("hp", 10)
weapon("axe", damage = "1d8")

def act(me, foe):
    if me.weapon in ("axe", "club"): ### .weapon.name
        hurt(foe, 1)
