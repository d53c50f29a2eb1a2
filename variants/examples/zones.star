"""A skirmish across a row of zones: archers shoot while the rest close in, and 2d6 plus skill must reach a defence."""

stat("skill", 2, "Added to the attack roll", grid = "0..5")
stat("defence", 9, "What an attack must reach")
stat("hp", 8, "Hit points")
stat("damage", "1d6", "Rolled on a hit")
stat("reach", 0, "How many zones away it can attack; 0 is its own zone", min = 0)
stat("speed", 1, "Zones crossed in one move", min = 1)
plan("advance+attack", ["advance", "attack"], "The two actions of a turn")

option("gap", 4, "Zones between the sides at the start", min = 0, grid = "0..6", alternatives = [2, 6])
option("range_penalty", 1, "Taken off a shot for each zone past the first", min = 0, alternatives = [0, 2])
option("crowded_penalty", 2, "Taken off a shot when a foe is in the archer's own zone", min = 0, alternatives = [4])

fighter("guard", hp = 10, defence = 10)
fighter("archer", hp = 6, defence = 8, skill = 3, reach = 3)
fighter("brigand", damage = "1d8")
fighter("hound", hp = 4, damage = "1d4", speed = 2)
defaults("a.team=guard+2xarcher b.team=2xbrigand+2xhound")

# A fighter's place is how far it has come from its own side's edge.
mark("advanced", 0)

def ahead(me, foe):
    """Zones from me to the foe: less than 0 if they have passed each other."""
    return options.gap - me.advanced - foe.advanced

def distance(me, foe):
    return abs(ahead(me, foe))

# Runs before each action. Of equally near foes, min gives the first in the team.
def choose_foe(me):
    return min(me.foes, key = lambda foe: distance(me, foe))

# Between fights in a row, as in b.team="2xhound then 2xbrigand", a's fighters go back to their edge.
def rest(me):
    me.advanced = 0

def act(me, foe):
    zones = distance(me, foe)
    if zones > me.reach:  # out of reach, so either action is spent on moving
        count("move")
        step = min(me.speed, zones - me.reach)
        me.advanced += step if ahead(me, foe) > 0 else -step
    elif me.action == "attack":
        penalty = options.range_penalty * max(0, zones - 1)
        if me.reach > 0 and zones == 0:
            penalty = options.crowded_penalty
        count("attack")
        total = roll("2d6", label = "attack") + me.skill - penalty
        print("  for a total of", total, "against a defence of", foe.defence)
        if total >= foe.defence:
            count("hit")
            hurt(foe, roll(me.damage, label = "damage"))
