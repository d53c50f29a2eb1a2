"""A gang fight in which traits and conditions are words."""

stat("hp", 9)
stat("fight", 2)
stat("traits", "plain")
stat("blade", "1d6 cut")

fighter("boss", hp = 16, fight = 4, traits = "tough, leader, riposte", blade = "1d8+1 cut bleed")
fighter("bruiser", hp = 13, traits = "tough, slow", blade = "2d4 crush stun")
fighter("knife", hp = 7, fight = 3, traits = "quick, sneak", blade = "1d4+1 stab bleed")
fighter("thug")
defaults("a.team=boss+2xknife b.team=2xbruiser+2xthug fight.turns=fighters both.targeting=random")

mark("conditions", "")

def has(who, trait):
    return trait in [word.strip() for word in who.traits.split(",")]

def suffers(who, condition):
    return condition in who.conditions.split()

def inflict(who, condition):
    if not suffers(who, condition):
        who.conditions = " ".join(sorted(who.conditions.split() + [condition]))

def cure(who, condition):
    who.conditions = who.conditions.replace(condition, "").strip()

def initiative(me):
    return roll("d6") + (2 if has(me, "quick") else -2 if has(me, "slow") else 0)

def start_turn(me):
    if suffers(me, "bleed"):
        hurt(me, 1)
        if roll("d6") >= 5:
            cure(me, "bleed")

def act(me, foe):
    if suffers(me, "stun"):
        cure(me, "stun")
        return
    words = me.blade.split(" ")
    bonus = me.fight + (1 if any([has(friend, "leader") for friend in me.allies]) else 0)
    count("attack")
    margin = roll("d10") + bonus - roll("d10") - foe.fight
    if margin < -4 and has(foe, "riposte"):
        hurt(me, roll(foe.blade.split(" ")[0]) // 2)
    if margin < 0:
        return
    count("hit")
    count("%s_wound" % words[1])
    damage = roll(words[0])
    if has(me, "sneak") and foe.conditions:
        damage += roll("d6")
    if has(foe, "tough") and not words[1].startswith("crush"):
        damage -= 1
    hurt(foe, damage)
    if margin >= 4:
        for condition in words[2:]:
            inflict(foe, condition)
