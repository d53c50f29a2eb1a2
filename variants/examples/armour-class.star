"""A d20 against armour class, with advantage, doubled dice on a natural 20, and rolled initiative."""

stat("bonus", 5, "Added to the attack roll", grid = "0..10")
stat("ac", 15, "Armour class: the total that an attack must reach")
stat("hp", 22, "Hit points")
stat("strength", 3, "Added to damage")
stat("speed", 2, "Added to initiative")
stat("advantage", False, "Rolls two d20s to attack, and keeps the higher")
stat("disadvantage", False, "Keeps the lower; with advantage too, they cancel")

# The first weapon is the one that fighters hold unless told otherwise.
weapon("sword", damage = "1d8")
weapon("dagger", damage = "1d4")
weapon("maul", damage = "2d6")

option("critical", "double", "A natural 20 rolls the damage dice twice, or adds their top", alternatives = ["top"])
option("average_damage", False, "Take the dice's average, rounded down, in place of rolling damage")

def initiative(me):
    return roll("d20", label = "initiative") + me.speed

def attack_dice(me):
    if me.advantage == me.disadvantage:
        return "d20"
    return "2d20kh1" if me.advantage else "2d20kl1"

def damage_roll(dice):
    return floor(mean(dice)) if options.average_damage else roll(dice, label = "damage")

def act(me, foe):
    count("attack")
    face = roll(attack_dice(me), label = "attack")
    print("  for a total of", face + me.bonus, "against armour class", foe.ac)
    if face == 1:  # always misses
        count("fumble")
        return
    if face < 20 and face + me.bonus < foe.ac:  # a 20 always hits
        return

    count("hit")
    dice = me.weapon.damage
    damage = damage_roll(dice) + me.strength
    if face == 20:
        count("crit")
        damage += highest(dice) if options.critical == "top" else damage_roll(dice)
    hurt(foe, damage)
