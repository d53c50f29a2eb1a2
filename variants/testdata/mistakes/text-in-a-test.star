stat("hp", 6)

def act(me, foe):
    count("attack")
    if "sneak" and foe.hp_left > 2: ### tests nothing
        hurt(foe, roll("d3"))
