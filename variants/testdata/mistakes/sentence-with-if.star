stat("hp", 10)

def act(me, foe):
    if the roll is a 20 then double the damage  ### reads as a sentence
