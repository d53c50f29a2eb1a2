"""A tavern brawl with hands of dice, stances, lingering hurts and grudges. No table can hold it."""

stat("skill", 3, "Dice in a hand", grid = "2..6")
stat("hp", 30)
stat("temper", 0.5, "How much a grudge adds to a blow")

STANCES = {
    "wild": {"dice": 1, "guard": -1, "power": 2},
    "wary": {"dice": 0, "guard": 2, "power": 0},
    "dirty": {"dice": 0, "guard": 0, "power": 1},
}
HURTS = {"eye": 2, "ribs": 3, "knee": 3, "wind": 1}  # how many rounds each lasts
PLACES = {"eye": 1, "ribs": 2, "knee": 1, "wind": 2}
PENALTIES = {"eye": ("dice", 1), "ribs": ("power", 1), "knee": ("guard", 1), "wind": ("dice", 1)}

mark("stance", "wary")
mark("hurts", ())  # pairs of a name and the rounds to go
mark("taken", ())  # the last three blows

def start_round(me):
    me.hurts = tuple([(name, left - 1) for name, left in me.hurts if left > 1])
    recent = sum(me.taken)
    if me.hp_left * 3 < me.hp:
        me.stance = "dirty"
    else:
        me.stance = "wild" if recent > 8 else "wary"

def numbers(fighter):
    values = {key: value for key, value in STANCES[fighter.stance].items()}
    for name, left in fighter.hurts:
        key, amount = PENALTIES[name]
        values[key] -= amount
    return values

def hand(size):
    return sorted([roll("d6") for i in range(max(1, size))], reverse = True)

def matches(faces):
    seen = {}
    for face in faces:
        seen[face] = seen.get(face, 0) + 1
    return max(seen.values())

def act(me, foe):
    count("attack")
    mine, theirs = numbers(me), numbers(foe)
    blows = hand(me.skill + mine["dice"])
    blocks = hand(foe.skill + theirs["dice"])
    if all([face <= 2 for face in blows]):
        count("fumble")
        me.stance = "wary"
        return
    landed = [blow for blow, block in zip(blows, blocks + [0] * len(blows)) if blow > block + theirs["guard"] // 2]
    if not landed:
        return
    count("hit")
    damage = max(0, len(landed) + mine["power"] + floor(me.temper * len(me.taken)))
    if matches(blows) >= 2:
        count("crit")
        place = roll(PLACES)
        print("hurts the %s for %d rounds" % (place, HURTS[place]))
        foe.hurts = tuple(sorted([hurt for hurt in foe.hurts if hurt[0] != place] + [(place, HURTS[place])]))
        damage += roll("d%d" % (2 + blows[0] // 2))
    foe.taken = (foe.taken + (damage,))[-3:]
    hurt(foe, damage)
