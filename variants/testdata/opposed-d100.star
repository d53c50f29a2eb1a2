"""One opposed d100 roll-under; the loser drops, and a tie drops both."""

# The rule from a thread on the Mongoose Publishing forum: a success beats a failure,
# the higher of two successes wins, and the lower of two failures wins. There, skill 90
# against 70 wins 65.6%, loses 33.6% and ties 0.8%.

stat("skill", 70, grid = "10..90:10")
stat("hp", 1)

def rank(fighter):
    face = roll("d%")
    return face if face <= fighter.skill else -face

def exchange(a, b):
    count("attack")
    margin = rank(a) - rank(b)
    if margin >= 0:
        drop(b)
    if margin <= 0:
        drop(a)
