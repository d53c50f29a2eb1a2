"""Both roll 2d6 and add their skill. A winded fighter rolls at -2."""

# A stat is a number that each fighter has. The report varies the one with a grid.
stat("skill", 7, "Added to every roll", grid = "4..12")
stat("hp", 14, "Hit points")

# An option is a number in the rules. Alternatives mark it as a guess worth testing.
option("wound", 2, "Damage of a won exchange", alternatives = [1, 3])

# A mark is something about a fighter that changes in a fight.
mark("winded", False)

def bonus(fighter):
    return fighter.skill - (2 if fighter.winded else 0)

# One action: me against foe. Write it as your rule book would; what you count becomes a metric.
def act(me, foe):
    count("attack")
    dice = rolls("2d6", label = "attack")  # rolls gives each die's face, and roll their total
    defence = roll("2d6", label = "defence") + bonus(foe)
    margin = sum(dice) + bonus(me) - defence
    print("  for a margin of", margin)  # print adds a line to the fight log, and a label names a throw there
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
