stat("skill", 7)
stat("hp", 10)
option("ties", "attacker", choices = ["attacker", "defender"])

def act(me, foe):
    if options.ties == "defneder": ### warns: Did you mean "defender"?
        hurt(foe, 1)
