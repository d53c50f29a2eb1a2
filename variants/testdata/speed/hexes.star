"""Cavalry on hexes. Units close on the nearest foe, flank, and check morale."""
stat("hp", 12)
stat("might", 4)
stat("pace", 2)
stat("start", 0)
stat("tags", "foot")
fighter("lancer", pace = 3, might = 5, tags = "horse,charge", start = 0)
fighter("pike", pace = 1, hp = 14, tags = "foot,brace", start = 1)
fighter("raider", pace = 3, hp = 9, tags = "horse", start = 7)
fighter("axe", pace = 2, might = 5, tags = "foot,fierce", start = 8)
defaults("a.team=lancer+2xpike b.team=2xraider+2xaxe fight.turns=fighters")
mark("hex", lambda me: (me.start, me.start // 2))
mark("shaken", 0)
mark("moved", False)
STEPS = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
RESULTS = [(3, "rout", 0), (6, "push", 1), (9, "hit", 2), (99, "smash", 4)]

def hexes(a, b):
    dq, dr = a[0] - b[0], a[1] - b[1]
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

def has(unit, tag):
    return tag in unit.tags.split(",")

def initiative(me):
    return roll("d6") + me.pace

def choose_foe(me):
    return min(me.foes, key = lambda f: (hexes(me.hex, f.hex), f.hp_left))

def act(me, foe):
    me.moved = False
    for _ in range(me.pace):
        if hexes(me.hex, foe.hex) <= 1:
            break
        me.hex = min([(me.hex[0] + q, me.hex[1] + r) for q, r in STEPS], key = lambda h: hexes(h, foe.hex))
        me.moved = True
    if hexes(me.hex, foe.hex) > 1:
        return
    count("attack")
    bonus = len([f for f in me.allies if hexes(f.hex, foe.hex) == 1]) - me.shaken
    if me.moved and has(me, "charge") and not has(foe, "brace"):
        bonus += 2
    total = roll("2d6") + me.might - foe.might + bonus
    name, harm = [(name, harm) for top, name, harm in RESULTS if total <= top][0]
    if name == "rout":
        me.shaken = min(2, me.shaken + 1)
    else:
        count("hit")
        hurt(foe, harm + (1 if has(me, "fierce") else 0))

def end_round(me):
    if me.shaken and roll("d6") > 3:
        me.shaken -= 1
