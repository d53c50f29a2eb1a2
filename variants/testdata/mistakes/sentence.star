stat("hp", 10)

def act(me, foe):
    Roll a d20 and add your skill.  ### reads as a sentence ... Start your own game ... put # before it
