stat("skill", 7)
stat("hp", 10)
weapon("sword", damage = "1d8")

def act(me, foe):
    if me.weapon.name == "swrod": ### Did you mean "sword"?
        hurt(foe, 1)
