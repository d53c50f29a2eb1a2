stat("hp", 6)
DICE = {"axe": "d66"}

def act(me, foe):
    count("attack")
    hurt(foe, roll(DICE["axe"])) ### d66 could be
