stat("hp", 6)

def act(me, foe):
    count("attack")
    if foe == "troll": ### foe.name
        hurt(foe, roll("d3"))
