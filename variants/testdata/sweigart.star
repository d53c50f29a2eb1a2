"""Both hit half the time; a strikes first for 1d6, and b has 12 hit points and deals 2d4."""

# The duel in Al Sweigart's post on the Invent with Python blog, 2012. From 30,000
# fights each, a won 43.03%, 50.59% and 64.79% at 14, 16 and 20 hit points.
#
# A stat has one default for both sides. So that the defaults are his duel, the
# round is an exchange, which can tell a from b, and what differs is in options.

stat("hp", 14, "Hit points", grid = "12..20:2")
option("a_damage", "1d6", "Rolled when a hits")
option("b_damage", "2d4", "Rolled when b hits")
option("b_falls_at", 12, "The damage that fells b, however many hit points it has")

def strike(me, foe, dice):
    count("attack", me)
    if roll("d2") == 1:
        count("hit", me)
        hurt(foe, roll(dice))

def exchange(a, b):
    strike(a, b, options.a_damage)
    if b.hp - b.hp_left >= options.b_falls_at:
        drop(b)
    elif b.hp_left > 0:
        strike(b, a, options.b_damage)
