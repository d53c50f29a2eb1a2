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

def test(fighter, sides, target, label):
    """0 for a failure, 1 for a success, 2 for a success by a step or more."""
    face = roll("d%d!" % sides, label = label)  # with 8 sides, this is "d8!"
    if fighter.hero:
        face = max(face, roll("d6!", label = label))
    print("  so", face, "against a target of", target)
    margin = face - target
    return 0 if margin < 0 else 1 if margin < options.step else 2

def act(me, foe):
    wounds = me.hp - me.hp_left  # -1 on the roll is +1 on the target
    if me.shaken:
        if test(me, me.spirit, 4 + wounds, "recover") == 0:
            return
        me.shaken = False

    count("attack")
    level = test(me, me.die, foe.parry + wounds, "attack")
    if level == 0:
        return
    count("hit")
    dice = me.damage
    if level == 2:
        count("crit")
        dice += "+d6!"

    # Whole steps by which the damage beats toughness, up to 8.
    steps = min(8, (roll(dice, label = "damage") - foe.toughness) // options.step)
    if steps < 0:
        return
    count("shake")
    dealt = max(steps, 1) if foe.shaken else steps  # shaken twice over is a wound
    foe.shaken = True
    hurt(foe, dealt)
    if dealt > 0 and not foe.hero:
        drop(foe)
