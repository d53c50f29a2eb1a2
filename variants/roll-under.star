"""Both roll a d20 at or under a target made from a percent skill. Damage is read off the attack die."""

stat("skill", 60, "Attack skill, in percent", grid = "5..100:5", min = 0, alternatives = [40, 80])
stat("parry", same_as("skill"), "Parry skill, in percent")
stat("dodge", 0, "Dodge skill, in percent", min = 0, alternatives = [70])
stat("defends", True, "False: makes no defence roll, so the defence fails")
stat("hp", 12, "Hit points", alternatives = [9, 16])
stat("armour", 2, "Taken off the damage of all but a critical", min = 0, alternatives = [0, 4])
stat("head_armour", same_as("armour"))
stat("chest_armour", same_as("armour"))
stat("abdomen_armour", same_as("armour"))
stat("arm_armour", same_as("armour"))
stat("leg_armour", same_as("armour"))
stat("weapon", "sword", "The weapon held", alternatives = ["dagger", "greatsword"])

field("cap", None, "The weapon's maximum damage", min = 0, grid = "4..20,none")
weapon("dagger", cap = 6)
weapon("sword", cap = 9)
weapon("greataxe", cap = 14)
weapon("greatsword", cap = 16)

option("rounding", "down", "How skill / 5 rounds", alternatives = ["nearest", "up"])
option("crit_on_19", False, "At target 20, where a 20 is a fumble, a 19 is the critical", alternatives = [True])
option("fumble_effect", "none", "What a fumble costs, for attacker or defender", alternatives = ["lose_attack"])
option("wounds", "total", "Whether locations have hit points of their own", alternatives = ["locations"])

assume("A weapon's cap is the top of its dice in the percentile game", alternatives = ["both.weapon.cap=none"])
assume("The location table: each leg 4 in 20, the abdomen and each arm 3, the head 2, the chest 1")
assume("With location wounds, head and abdomen have 1/3 of hp, the chest 2/5 and the right arm 1/4; other limbs have no limit")
assume("A defender who rolls exactly its target succeeds")
assume("The defender uses the higher of parry and dodge")
assume("Each fighter makes one attack a turn, and lost attacks do not pile up")
assume("The location is thrown only when there is damage to place")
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

FAILURES = ("failure", "fumble")
ROUNDING = {"down": floor, "nearest": round, "up": ceil}

def target(skill):
    return min(20, max(1, ROUNDING[options.rounding](skill / 5)))

def test(goal, label):
    """The number rolled if it succeeds, otherwise "failure" or "fumble"."""
    face = roll("d20", label = label)
    result = "fumble" if face == 20 else "failure" if face > goal else face
    print("  against a target of %d: %s" % (goal, "success" if result == face else result))
    return result

def clash(goal, guard):
    """Both throws: how each went, and the damage before cap and armour. guard is None for no defence."""
    attack = test(goal, "attack")
    defence = test(guard, "defence") if guard else "failure"
    if attack in FAILURES:
        return attack, defence if defence in FAILURES else "success", 0

    critical = attack == goal or (attack == 19 and goal == 20 and options.crit_on_19)
    result = "critical" if critical else "success"
    if defence in FAILURES:
        return result, defence, attack
    print("the parry takes", defence, "off", attack)
    return result, "success", max(0, attack - defence)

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
    count("throw", times = 2 if foe.defends else 1)
    guard = target(max(foe.parry, foe.dodge)) if foe.defends else None
    attack, defence, damage = clash(target(me.skill), guard)

    if attack == "fumble":
        count("fumble")
        stumble(me)
    if defence == "fumble":
        count("foe_fumble")
        stumble(foe)
    if attack in FAILURES:
        return

    count("hit")
    if attack == "critical":
        count("crit")
    if defence == "success":
        count("parried")
    cap = me.weapon.cap
    if cap != None and damage > cap:
        print("the weapon caps", damage, "at", cap)
        damage = cap

    if damage > 0:
        count("throw")
        where = roll(LOCATIONS, label = "location")
        armour = armour_at(foe, where)
        if attack == "critical":
            print("a critical ignores armour")
            armour = 0
        print("damage", damage, "less armour", armour)
        hurt(foe, damage - armour, at = where if options.wounds == "locations" else None)
