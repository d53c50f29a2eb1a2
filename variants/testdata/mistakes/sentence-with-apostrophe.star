stat("hp", 10)

def act(me, foe):
    the defender's armour stops 2  ### reads as a sentence
