stat("skill", 7)
stat("hp", 10)
option("ties", "attacker", choices = ["attacker", "defender"])

def act(me, foe):
    if options.ties == "defneder": ### Did you mean "defender"?
        hurt(foe, 1)
