"""Duelling mages spell words from sigil dice. Combos are read from the text of the throw."""
stat("hp", 24)
stat("dice", 5)
stat("school", "FFWEAX")
stat("fire", 1)
stat("water", 0)
stat("earth", 0)
stat("air", 0)
fighter("pyro", school = "FFFEAX", fire = 2)
fighter("tide", school = "WWFEAX", water = 2)
fighter("stone", school = "EEEWAX", earth = 1, hp = 30)
defaults("a.team=pyro+tide b.team=stone+tide both.targeting=weakest")
NAMES = {"F": "fire", "W": "water", "E": "earth", "A": "air"}
COMBOS = {"FFF": 6, "WWW": 4, "EEE": 5, "AFW": 3, "AAA": 7}
mark("held", "")
mark("ward", 0)

def throw(me):
    faces = [c for c in me.school.elems()]
    word = me.held
    while len(word) < me.dice:
        word += pick(faces)
    return "".join(sorted(word.elems()))

def act(me, foe):
    count("attack")
    word = throw(me)
    tally = {}
    for c in word.elems():
        tally[c] = tally.get(c, 0) + 1
    tally.pop("X", None)
    if not tally:
        count("fumble")
        return
    best = max(tally, key = tally.get)
    power = tally[best] + getattr(me, NAMES[best])
    for combo, bonus in COMBOS.items():
        if combo in word:
            power += bonus
            count("combo_" + combo.lower())
    me.held = best if word.count("X") == 0 else ""
    me.ward = word.count("E")
    count("hit")
    hurt(foe, power - foe.ward)
