"""A d20 party against a warband: a healer, an area spell, venom that lasts, and death saves."""

stat("to_hit", 4, "Added to the attack roll", grid = "0..10")
stat("ac", 13, "Armour class: the total that an attack must reach")
stat("hp", 10, "Hit points")
stat("damage", "1d6+1", "Rolled on a hit")
stat("agility", 1, "Added to initiative and saving throws")
stat("cures", 0, "Healing spells for the day", min = 0)
stat("blasts", 0, "Fire spells for the day", min = 0)
stat("venom", 0, "Turns for which its bite poisons", min = 0)
stat("hero", False, "Makes death saves at 0 hit points")
option("difficulty", 13, "What a saving throw must reach", alternatives = [11, 15])

fighter("warrior", hero = True, hp = 24, ac = 17, to_hit = 5, damage = "1d10+3")
fighter("cleric", hero = True, hp = 18, ac = 15, cures = 2)
fighter("wizard", hero = True, hp = 12, ac = 12, damage = "1d8", blasts = 1)
fighter("raider", hp = 8)  # a fighter names only what differs from the stats above
fighter("spider", hp = 22, to_hit = 5, damage = "1d8+1", agility = 3, venom = 2)
defaults("a.team=warrior+cleric+wizard b.team=spider+4xraider fight.turns=fighters a.targeting=weakest b.targeting=random")
defaults("both.play=habit")  # with a.play=best, the party thinks

mark("cures_left", lambda me: me.cures)  # spell slots, conditions and death saves are all marks
mark("blasts_left", lambda me: me.blasts)
mark("poisoned", 0)  # turns still to go
mark("saves_made", 0)
mark("saves_failed", 0)

def initiative(me):
    return roll("d20", label = "initiative") + me.agility

def saves(fighter):
    print(fighter.name, "needs", options.difficulty - fighter.agility, "to save")
    return roll("d20", label = "save") + fighter.agility >= options.difficulty

def get_up(fighter, hit_points):
    heal(fighter, hit_points)
    fighter.saves_made, fighter.saves_failed = 0, 0

def attack(me, foe):
    count("attack")
    face = roll("2d20kl1" if me.poisoned else "d20", label = "attack")  # the poisoned keep the lower of two
    print("  for a total of", face + me.to_hit, "against armour class", foe.ac)
    if face == 20 or (face > 1 and face + me.to_hit >= foe.ac):
        count("hit")
        hurt(foe, roll(me.damage, label = "damage"))
        if me.venom and not saves(foe):
            count("poison")
            foe.poisoned = me.venom

def act(me, foe):  # me.team has the fallen too; me.allies and me.foes have only those standing
    dying = [friend for friend in me.team if not friend.standing and friend.hero and friend.saves_failed < 3] if me.cures_left else []
    if me.cures_left and choose(me, "cure", [True, False] if dying else [False, True]):  # the habit is the first
        count("cure")
        me.cures_left -= 1
        get_up(choose(me, "patient", dying or [friend for friend in me.team if friend.standing]), roll("2d4+2", label = "cure"))
    elif me.blasts_left and choose(me, "blast", [True, False] if len(me.foes) >= 3 else [False, True]):
        count("blast")
        me.blasts_left -= 1
        fire = roll("2d6", label = "fire")
        for victim in me.foes[-3:]:  # the last three in the team
            hurt(victim, fire // 2 if saves(victim) else fire)
    else:
        attack(me, foe)

def end_turn(me):
    me.poisoned = max(0, me.poisoned - 1)

def fallen_turn(me):  # in place of a turn at 0 hit points. Three saves steady a hero, three failures kill, and a 20 gets it up
    if not me.hero or me.saves_made == 3:
        return
    face = roll("d20", label = "death save")
    if face == 20:
        get_up(me, 1)
    elif face >= 10:
        me.saves_made += 1
    else:
        me.saves_failed += 1
        if me.saves_failed == 3:
            count("death")
            drop(me)  # nothing heals one who was dropped
