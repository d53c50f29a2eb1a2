"""Both roll a pool of d6s and count fives and sixes; the attacker's spare successes add to damage."""

stat("pool", 8, "Dice rolled to attack", grid = "2..14:2", min = 0)
stat("guard", 6, "Dice rolled to defend", min = 0)
stat("soak", 6, "Dice rolled against damage: each success stops a point", min = 0)
stat("power", 3, "Damage of a hit, before spare successes")
stat("hp", 10, "Hit points")

option("target", 5, "The lowest face that is a success", min = 2, max = 6, alternatives = [4])
option("knockout", 7, "A single blow of this much ends the fight", min = 1, alternatives = [5, 10])

def successes(dice, label):
    # With 8 dice and a target of 5, this is "8d6>=5".
    return roll("%dd6>=%d" % (dice, options.target), label = label)

def act(me, foe):
    count("attack")
    attack = successes(me.pool, "attack")
    if attack == 0:
        count("fumble")
        return
    spare = attack - successes(foe.guard, "defence")
    if spare <= 0:
        return

    count("hit")
    damage = me.power + spare - successes(foe.soak, "soak")
    hurt(foe, damage)  # less than 0 counts as 0
    if damage >= options.knockout:
        count("knockout")
        drop(foe)
