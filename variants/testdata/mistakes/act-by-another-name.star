stat("hp", 10)

def attack(me, foe): ### no function called act ... rename it
    hurt(foe, 1)
