"""Dice plus skill against a rolled defence, with two actions a round and free parries by weapon weight."""

stat("skill", 3, "Weapon skill, for attack and parry", grid = "0..10", alternatives = [1, 6])
stat("evasion", same_as("skill"), "Skill at getting out of the way")
stat("agility", 1, "Added to attacks and defences", alternatives = [-1, 3])
stat("brawn", 2, "Adds to damage, by the weapon's brawn", alternatives = [0, 4])
stat("hp", 20, "Hit points", alternatives = [12, 30])
stat("armour", 0, "Taken off the damage", min = 0, alternatives = [2])
stat("weapon", "medium", "The weapon held", alternatives = ["light", "heavy"])
plan("attack+attack", ["attack", "defend", "move", "dive", "other"], "The two actions taken every round", alternatives = ["attack+defend"])
stat("modifier", 0, "Added to every attack and defence that this fighter rolls; darkness is -5")
stat("defends", True, "False: no defence at all")
stat("casting", "concentrated", "How spells are cast", choices = ["concentrated", "quick"])

field("kind", "melee", "How the weapon attacks", choices = ["melee", "ranged", "spell"])
field("damage", "1d8", "Rolled on a hit")
field("brawn", 0.0, "Damage for each point of the fighter's brawn")
field("crit", "1d6", "Added to the damage of a critical")
field("free_parries", 0, "Active parries a round that cost no action", min = 0, grid = "0..4")
field("cap", None, "The weapon's maximum damage", min = 0, grid = "4..20,none")
weapon("light", damage = "1d6", brawn = 0.5, crit = "1d8", free_parries = 2)
weapon("medium", damage = "1d8", brawn = 1, crit = "1d6", free_parries = 1)
weapon("heavy", damage = "1d10", brawn = 1.5, crit = "1d4", free_parries = 0)
weapon("bow", kind = "ranged", damage = "1d8", crit = "1d6")
weapon("spell", kind = "spell", damage = "2d8", crit = "1d6")

option("dice", "2d10", "The dice of an attack or an active defence; the draft never names them", alternatives = ["3d6", "d20"])
option("penalty_dice", "3d10kl2", "A roll with a Penalty Die", alternatives = ["4d10kl2", "2d10-1d4"])
option("defence", "rolled", "Which draft of the defence", choices = ["rolled", "static_evasion", "static_agility"])
option("defence_floor", 5, "The least that a rolled defence can be; -99 for no floor")
option("ties", "attacker", "Who wins at a margin of 0", choices = ["attacker", "defender"])
option("success_margin", 1, "A hit by less than this is a partial success", min = 0, alternatives = [5])
option("crit_margin", 10, "A hit by this or more is a critical", min = 0, alternatives = [5, 15])
option("fumble_margin", 10, "A miss by this or more is a fumble", min = 0, alternatives = [5, 15])
option("crit_effect", "damage", "What a critical does, by habit", choices = ["damage", "disarm", "set_up"])
option("set_up_bonus", 5, "Added to the attack after a critical that sets up", alternatives = [2])
option("quick_cast_penalty", 5, "Taken off a quick spell's roll", alternatives = [2])
option("fumble_effect", "none", "What a fumble costs", alternatives = ["lose_attack"])
option("double_attack", True, "Both actions of a round may be attacks", alternatives = [False])
option("distance", 0, "The band at the start: 0 engaged, 1 close, 2 long, 3 very long", min = 0, grid = "0..4")
option("half_rounding", "down", "How brawn and half damage round", alternatives = ["up"])

assume("The bow and the spell, and all their numbers", alternatives = ["weapons.bow.damage=1d6", "weapons.spell.damage=2d6"])
assume("The penalty dice go with the dice: one more die, and the highest dropped", alternatives = ["options.dice=3d6 options.penalty_dice=4d6kl3", "options.dice=d20 options.penalty_dice=2d20kl1"])
assume("Agility is added to attacks and parries")
assume("A free parry is spent, hit or miss; by habit, whenever it is better on average than the passive defence")
assume("Defending by plan covers the whole round, whoever goes first; a change of second action holds until the next turn")
assume("In the static drafts, a parry is the active defence with weapon skill")
assume("One who thinks may choose damage or a disarm for a critical, and a set-up too only where that is the habit")
assume("A disarmed fighter cannot parry, and spends an attack picking its weapon up; a set-up lasts for one attack roll")
assume("Damage is rolled, then capped, then halved on a partial success, then cut by armour")
assume("Fighters move by whole bands, and a dive covers no ground")
assume("There is no passive defence at range, and spells are ranged attacks")
assume("An attack, a rolled defence and damage (with any critical dice) are one throw each")
assume("Unless it is set otherwise, a fighter defends, evades at its skill, has no modifier, and concentrates on spells")
assume("One coin flip decides who goes first for the whole fight", alternatives = ["fight.initiative=each_round", "fight.initiative=simultaneous"])
assume("A fight still going after 100 rounds is unfinished", alternatives = ["fight.max_rounds=20"])
assume("Unless set otherwise, sides take whole turns, and all strike the first foe standing; it drops at 0 hit points, spare damage is lost, and nothing heals")

events(by_foe = ["free_parry"])
defaults("both.play=habit")  # both.play=best thinks about free_parry, second_action and critical

mark("parries_spent", 0)
mark("changed_plan", False)  # this turn's second action was not the one in its plan
mark("off_balance", False)  # will lose its next attack
mark("disarmed", False)
mark("set_up", False)
mark("spell_begun", False)
mark("distance", lambda me: options.distance, shared = True)

def start_round(me):
    me.parries_spent = 0

def start_turn(me):
    if me.changed_plan:
        me.changed_plan = False

# A defence is (dice, bonus). One that is not rolled has None for dice.

def active(fighter, skill):
    if options.defence == "rolled":
        return options.dice, fighter.agility + skill + fighter.modifier
    return None, 10 + fighter.agility + skill

def passive(fighter):
    if options.defence == "rolled":
        return options.penalty_dice, fighter.agility + fighter.evasion + fighter.modifier
    if options.defence == "static_evasion":
        return None, 5 + fighter.agility + fighter.evasion
    return None, 10 + fighter.agility

def average(defence):
    dice, bonus = defence
    return bonus + (mean(dice) if dice else 0)

def wants_to_parry(me):
    return choose(me, "free_parry", [True, False], habit = average(active(me, me.skill)) > average(passive(me)))

def melee_defence(foe):
    if not foe.defends:
        print("no defence")
        return None, 5
    can_parry = foe.weapon.kind == "melee" and not foe.disarmed
    if ("defend" in foe.plan) != foe.changed_plan:
        print("active defence, from the defend action")
        return active(foe, max(foe.evasion, foe.skill) if can_parry else foe.evasion)
    if can_parry and foe.parries_spent < foe.weapon.free_parries and wants_to_parry(foe):
        print("active defence, from a free parry")
        foe.parries_spent += 1
        count("free_parry")
        return active(foe, foe.skill)
    print("passive defence")
    return passive(foe)

def contest(bonus, defence_dice, defence_bonus, range_difficulty):
    """One attack roll against its difficulty."""
    total = roll(options.dice, label = "attack") + bonus
    print("  with a bonus of", bonus, "makes", total)
    difficulty = defence_bonus
    if defence_dice:
        difficulty += roll(defence_dice, label = "defence")
        print("  with a bonus of", defence_bonus, "makes", difficulty)
        if difficulty < options.defence_floor:
            print("  raised to the floor")
            difficulty = options.defence_floor
    if range_difficulty:
        print("the range makes the difficulty at least", range_difficulty)
        difficulty = max(difficulty, range_difficulty)
    margin = total - difficulty
    print(total, "against", difficulty, "is a margin of", margin)

    if margin <= -options.fumble_margin:
        return "fumble"
    if margin < 0 or (margin == 0 and options.ties == "defender"):
        return "miss"
    if margin >= options.crit_margin:
        return "critical"
    return "partial" if margin < options.success_margin else "success"

def rounded(number):
    return ceil(number) if options.half_rounding == "up" else floor(number)

def wound(dice, brawn, crit_dice, cap, partial):
    """The damage of a hit, before armour."""
    damage = roll(dice, label = "damage") + rounded(brawn)
    if crit_dice:
        damage += roll(crit_dice, label = "critical")
    damage = max(0, damage)
    print("  with", rounded(brawn), "for brawn:", damage)
    if cap != None and damage > cap:
        print("  capped at", cap)
        damage = cap
    if partial:
        print("  halved for a partial success")
        damage = rounded(damage / 2)
    return damage

def strike(me, foe, penalty):
    count("attack")
    bonus = me.agility + me.skill + me.modifier - penalty
    if me.set_up:
        bonus += options.set_up_bonus
        me.set_up = False

    range_difficulty = None
    if me.weapon.kind == "melee":
        dice, guard = melee_defence(foe)
    else:
        range_difficulty = 10 + 5 * max(0, me.distance - 1)
        dice, guard = active(foe, foe.evasion) if foe.defends and "dive" in foe.plan else (None, 0)
    count("throw", times = 2 if dice else 1)
    result = contest(bonus, dice, guard, range_difficulty)

    if result == "fumble":
        count("fumble")
        if options.fumble_effect == "lose_attack":
            me.off_balance = True
    if result in ("fumble", "miss"):
        return

    count("hit")
    crit_dice = None
    if result == "partial":
        count("partial")
    elif result == "critical":
        count("crit")
        effects = ["damage", "disarm", "set_up"] if options.crit_effect == "set_up" else ["damage", "disarm"]
        effect = choose(me, "critical", effects, habit = options.crit_effect)
        if effect == "disarm":
            foe.disarmed = True
        elif effect == "set_up":
            me.set_up = True
        else:
            crit_dice = me.weapon.crit
    count("throw")
    damage = wound(me.weapon.damage, me.brawn * me.weapon.brawn, crit_dice, me.weapon.cap, result == "partial")
    if foe.armour:
        print("damage", damage, "less armour", foe.armour)
    hurt(foe, damage - foe.armour)

def move(me):
    if me.weapon.kind == "melee":
        me.distance = max(0, me.distance - 1)
    else:
        me.distance = min(options.distance, me.distance + 1)

def attack(me, foe):
    spell = me.weapon.kind == "spell"
    if me.off_balance:
        print("loses this attack to a fumble")
        me.off_balance = False
    elif me.disarmed:
        print("picks up its weapon")
        me.disarmed = False
    elif me.weapon.kind == "melee" and me.distance > 0:
        move(me)
    elif spell and me.casting == "quick":
        strike(me, foe, options.quick_cast_penalty)
    elif spell and not me.spell_begun:
        me.spell_begun = True
    else:
        if spell:
            me.spell_begun = False
        strike(me, foe, 0)

def second_action(me):
    """The plan's; or Defend in its place, or an attack in place of Defend."""
    if "defend" in me.plan[:1] + me.plan[2:]:
        return me.action
    action = choose(me, "second_action", ["attack" if me.action == "defend" else me.action, "defend"], habit = me.action)
    me.changed_plan = action != me.action
    return action

def act(me, foe):
    action = second_action(me) if me.action_number == 2 else me.action
    if action == "move":
        move(me)
    elif action == "attack":
        if options.double_attack or me.action_number == 1 or me.plan[0] != "attack":
            attack(me, foe)
