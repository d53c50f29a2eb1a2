"""Both roll a pool of d6s at once; the loser takes the difference, and its pool shrinks as it is hurt."""

stat("pool", 6, "Dice rolled when unhurt; each 4 or more is a success", grid = "2..10", min = 0)
stat("hp", 8, "Hit points")

option("wounds_per_die", 2, "Hit points lost for each die lost", min = 1, alternatives = [1, 4])
option("fewest_dice", 1, "A pool never shrinks below this", min = 0, alternatives = [2])

def successes(fighter, label):
    lost = (fighter.hp - fighter.hp_left) // options.wounds_per_die  # // divides and rounds down
    dice = max(options.fewest_dice, fighter.pool - lost)
    return roll("%dd6>=4" % dice, label = label)

# An exchange takes the place of act: it is the whole round, for both fighters.
def exchange(a, b):
    count("attack")  # with no fighter named, it counts for both
    margin = successes(a, "a") - successes(b, "b")
    if margin > 0:
        count("hit", a)
        hurt(b, margin)
    elif margin < 0:
        count("hit", b)
        hurt(a, -margin)
