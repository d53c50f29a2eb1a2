"""Savage-style dice that explode, a wild die, wounds, edges as closures, and an initiative deck."""
stat("hp", 4)
stat("fighting", 8)
stat("vigour", 6)
stat("strength", 6)
stat("wild", False)
stat("edges", "none")
fighter("hero", fighting = 10, vigour = 8, strength = 8, wild = True, edges = "frenzy brawny")
fighter("scout", wild = True, edges = "dodge")
fighter("thug", hp = 1, fighting = 6)
defaults("a.team=hero+scout b.team=6xthug fight.turns=fighters fight.initiative=each_round both.targeting=random")
mark("shaken", False)
mark("bennies", lambda me: 3 if me.wild else 0)

def plus(n):
    return lambda value: value + n

EDGES = {"brawny": {"toughness": plus(1)}, "dodge": {"parry": plus(2)}, "frenzy": {"attacks": lambda n: n * 2}}

def derived(who, what, value):
    for edge in who.edges.split(" "):
        value = EDGES.get(edge, {}).get(what, lambda v: v)(value)
    return value

def ace(sides):
    face = roll("d%d" % sides)
    return face + ace(sides) if face == sides else face

def trait(who, name, **mods):
    dice = [getattr(who, name)] + ([6] if who.wild else [])
    return max([ace(d) for d in dice]) - (who.hp - who.hp_left) + sum(mods.values())

def initiative(me):
    return pick(range(54))

def start_turn(me):
    if me.shaken and trait(me, "vigour") >= 4:
        me.shaken = False

def act(me, foe):
    if me.shaken:
        return
    swings = derived(me, "attacks", 1)
    for _ in range(swings):
        if not foe.standing:
            break
        count("attack")
        margin = trait(me, "fighting", multi = -2 * (swings - 1), gang = min(2, len(me.allies) // 3)) - derived(foe, "parry", 2 + foe.fighting // 2)
        if margin < 0:
            continue
        count("hit")
        over = ace(me.strength) + ace(6) + (ace(6) if margin >= 4 else 0) - derived(foe, "toughness", 2 + foe.vigour // 2)
        if over < 0:
            continue
        wounds = max(over // 4, 1 if foe.shaken else 0)
        if wounds and foe.bennies:
            foe.bennies -= 1
            wounds -= max(0, trait(foe, "vigour") // 4)
        foe.shaken = True
        hurt(foe, wounds)
