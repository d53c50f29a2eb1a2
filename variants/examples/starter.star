"""Both roll 2d6 and add their skill. A winded fighter rolls at -2."""

# A stat is a number that each fighter has. The report varies the one with a grid.
stat("skill", 7, "Added to every roll", grid = "4..12")
stat("hp", 14, "Hit points")

# An option is a number in the rules. Alternatives mark it as a guess worth testing.
option("wound", 2, "Damage of a won exchange", alternatives = [1, 3])

# A mark is something about a fighter that changes in a fight.
mark("winded", False)

def total(fighter, label):  # a label names the throw in the fight log, and print adds a line to it
    result = roll("2d6", label = label) + fighter.skill - (2 if fighter.winded else 0)
    print("  for a total of", result)
    return result

# One action: me against foe. Write it as your rule book would; what you count becomes a metric.
def act(me, foe):
    count("attack")
    margin = total(me, "attack") - total(foe, "defence")
    me.winded = margin <= -5
    if me.winded:
        count("fumble")
    elif margin > 0:
        count("hit")
        hurt(foe, options.wound)

# For a party, add lines like these. The examples d20-party, squads and zones show more.
# fighter("hero", skill = 9)
# fighter("rat", hp = 4)
# defaults("a.team=hero b.team=3xrat")
