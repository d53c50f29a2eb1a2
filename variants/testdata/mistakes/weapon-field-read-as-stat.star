stat("skill", 7)
stat("hp", 10)
weapon("axe", damage = "1d8")

def act(me, foe):
    hurt(foe, roll(me.damage)) ### .weapon.damage
