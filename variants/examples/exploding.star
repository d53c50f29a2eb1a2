"""Exploding dice against fixed numbers: a blow shakes or wounds, and each wound is -1 on every test."""

stat("die", 8, "Sides of the fighting die", grid = "4..12:2", min = 2)
stat("spirit", 6, "Sides of the die that shakes off a blow", min = 2)
stat("parry", 6, "What an attack must reach")
stat("toughness", 6, "What damage must reach")
stat("damage", "2d6!", "Rolled on a hit")
stat("hp", 4, "The wound that puts a hero down")
stat("hero", True, "Rolls a d6 beside every test and keeps the better; anyone else falls to one wound")

option("step", 4, "Each this much over a target is one more level of success", min = 1, alternatives = [3, 5])

mark("shaken", False)

# These three are rolled like dice, with roll(function, ...), which keeps the report fast.

def best_die(sides, hero):
    face = roll("d%d!" % sides)
    return max(face, roll("d6!")) if hero else face

def test(sides, hero, target):
    """0 for a failure, 1 for a success, 2 for a success by a step or more."""
    margin = roll(best_die, sides, hero) - target
    return 0 if margin < 0 else 1 if margin < options.step else 2

def steps_over(dice, toughness):
    """Whole steps by which damage beats toughness, up to 8; -1 if it falls short."""
    return max(-1, min(8, (roll(dice) - toughness) // options.step))

def act(me, foe):
    wounds = me.hp - me.hp_left  # -1 on the roll is +1 on the target
    if me.shaken:
        if roll(test, me.spirit, me.hero, 4 + wounds, label = "recover") == 0:
            return
        me.shaken = False

    count("attack")
    level = roll(test, me.die, me.hero, foe.parry + wounds, label = "attack")
    if level == 0:
        return
    count("hit")
    dice = me.damage
    if level == 2:
        count("crit")
        dice += "+d6!"

    steps = roll(steps_over, dice, foe.toughness, label = "damage")
    if steps < 0:
        return
    count("shake")
    dealt = max(steps, 1) if foe.shaken else steps  # shaken twice over is a wound
    foe.shaken = True
    hurt(foe, dealt)
    if dealt > 0 and not foe.hero:
        drop(foe)
