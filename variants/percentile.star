"""A plain form of the classic d100 rule, as a yardstick for roll-under. All of it is assumed."""

stat("skill", 60, "Attack skill, in percent", grid = "5..100:5", min = 0, alternatives = [40, 80])
stat("parry", same_as("skill"), "Parry skill, in percent")
stat("dodge", 0, "Dodge skill, in percent; used when it is above parry", min = 0, alternatives = [70])
stat("defends", True, "False: makes no defence roll, so the defence fails")
stat("hp", 12, "Hit points", alternatives = [9, 16])
stat("armour", 2, "Taken off the damage of all but a critical", min = 0, alternatives = [0, 4])
stat("head_armour", same_as("armour"))
stat("chest_armour", same_as("armour"))
stat("abdomen_armour", same_as("armour"))
stat("arm_armour", same_as("armour"))
stat("leg_armour", same_as("armour"))
stat("weapon", "sword", "The weapon held", alternatives = ["dagger", "greatsword"])

field("damage", "1d8+1", "Rolled on a hit")
field("parry_points", 10, "Taken off the damage when this weapon parries", min = 0)
weapon("dagger", damage = "1d4+2", parry_points = 6)
weapon("sword", damage = "1d8+1", parry_points = 10)
weapon("greataxe", damage = "2d6+2", parry_points = 10)
weapon("greatsword", damage = "2d8", parry_points = 12)

option("fumble_effect", "none", "What a fumble costs, for attacker or defender", alternatives = ["lose_attack"])
option("wounds", "total", "Whether locations have hit points of their own", alternatives = ["locations"])

assume("The whole rule set: it stands in for an unnamed percent-skill game, without special successes")
assume("The weapons' damage and parry points", alternatives = ["both.weapon.parry_points=6"])
assume("A parry or dodge works even against a critical, and a dodge stops all the damage")
assume("Locations, their hit points and lost attacks are as in roll-under")
assume("A d100 is one throw; damage is thrown unless the blow is dodged, and the location when there is damage to place")
assume("Unless it is set otherwise, a fighter defends, parries at its skill, and wears the same armour all over")
assume("One coin flip decides who goes first for the whole fight", alternatives = ["fight.initiative=each_round", "fight.initiative=simultaneous"])
assume("A fight still going after 100 rounds is unfinished", alternatives = ["fight.max_rounds=20"])
assume("Unless set otherwise, sides take whole turns, and all strike the first foe standing; it drops at 0 hit points, spare damage is lost, and nothing heals")

mark("off_balance", False)  # will lose its next attack

# Faces of a d20, from 1 up.
LOCATIONS = {"right leg": 4, "left leg": 4, "abdomen": 3, "chest": 1, "right arm": 3, "left arm": 3, "head": 2}

location("head", hp = lambda me: ceil(me.hp / 3))
location("chest", hp = lambda me: ceil(me.hp * 2 / 5))
location("abdomen", hp = lambda me: ceil(me.hp / 3))
location("right arm", hp = lambda me: ceil(me.hp / 4))
location("left arm")
location("right leg")
location("left leg")

SUCCESSES = ("success", "critical")

def twentieth(number):
    return max(1, round(number / 20))

def grade(face, skill):
    if face > 100 - twentieth(100 - skill):
        return "fumble"
    if face >= 96:
        return "failure"
    if face <= twentieth(skill):
        return "critical"
    return "success" if face <= skill or face <= 5 else "failure"

def test(skill, label):
    result = grade(roll("d100", label = label), skill)
    print("  against a skill of %d: %s" % (skill, result))
    return result

def armour_at(fighter, where):
    if where == "head":
        return fighter.head_armour
    if where == "chest":
        return fighter.chest_armour
    if where == "abdomen":
        return fighter.abdomen_armour
    return fighter.arm_armour if where in ("right arm", "left arm") else fighter.leg_armour

def stumble(fighter):
    if options.fumble_effect == "lose_attack":
        fighter.off_balance = True

def act(me, foe):
    if me.off_balance:
        print("loses this attack to a fumble")
        me.off_balance = False
        return

    count("attack")
    count("throw")
    attack = test(me.skill, "attack")
    defence = "failure"
    if foe.defends:
        count("throw")
        defence = test(max(foe.parry, foe.dodge), "defence")

    if attack == "fumble":
        count("fumble")
        stumble(me)
    if defence == "fumble":
        count("foe_fumble")
        stumble(foe)
    if attack not in SUCCESSES:
        return

    count("hit")
    if attack == "critical":
        count("crit")
    stopped = 0
    if defence in SUCCESSES:
        count("parried")
        if foe.dodge > foe.parry:
            print("dodged")
            return
        stopped = foe.weapon.parry_points

    count("throw")
    damage = roll(me.weapon.damage, label = "damage") - stopped
    if stopped:
        print("the parry takes off", stopped)
    if damage > 0:
        count("throw")
        where = roll(LOCATIONS, label = "location")
        armour = armour_at(foe, where)
        if attack == "critical":
            print("a critical ignores armour")
            armour = 0
        print("damage", damage, "less armour", armour)
        hurt(foe, damage - armour, at = where if options.wounds == "locations" else None)
