"""Both roll a d20 at or under their skill at once, and the highest success lands a blow."""

stat("skill", 12, "The highest roll that succeeds", grid = "4..18:2", min = 0)
stat("hp", 20, "Hit points")
stat("damage", "2d6", "Rolled by the winner")
stat("armour", 2, "Taken off every blow", min = 0)
stat("shield", 3, "Taken off too, when the loser's roll was a success", min = 0)

option("ties", "nobody", "Who lands a blow when both succeed with the same roll", alternatives = ["both"])

def score(fighter, label):
    """The roll if it succeeds, and 0 if it fails."""
    face = roll("d20", label = label)
    print("  against a skill of", fighter.skill)
    return face if face <= fighter.skill else 0

def strike(winner, loser, winning_score, losing_score):
    count("hit", winner)
    if winning_score == winner.skill:  # the best roll possible deals the most damage possible
        count("crit", winner)
        damage = highest(winner.damage)
    else:
        damage = roll(winner.damage, label = "damage")
    if losing_score > 0:
        count("blocked", winner)
        damage -= loser.shield
    hurt(loser, damage - loser.armour)

# An exchange takes the place of act: it is the whole round, for both fighters.
def exchange(a, b):
    count("attack")  # with no fighter named, it counts for both
    a_score = score(a, "a")
    b_score = score(b, "b")
    both_land = a_score == b_score and a_score > 0 and options.ties == "both"
    if a_score > b_score or both_land:
        strike(a, b, a_score, b_score)
    if b_score > a_score or both_land:
        strike(b, a, b_score, a_score)
