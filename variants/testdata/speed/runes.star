"""Wizards draw runes from a bag, and cast the best spell that the hand in front of them can pay for."""

stat("hp", 22)
stat("bag", "fire fire fire frost frost ward ward blank")
stat("hand", 3)
defaults("both.count=2 b.hand=4 b.hp=15 both.targeting=random")

SPELLS = [
    ("inferno", {"fire": 3}, "3d6"),
    ("steam", {"fire": 1, "frost": 1}, "1d8+1"),
    ("shard", {"frost": 2}, "2d4"),
    ("spark", {"fire": 1}, "1d4"),
]

mark("left", ())
mark("wards", 0)

def draw_rune(me):
    runes = list(me.left) or me.bag.split(" ")
    rune = runes.pop(pick(range(len(runes))))
    me.left = tuple(runes)
    return rune

def act(me, foe):
    held = {}
    for _ in range(me.hand):
        rune = draw_rune(me)
        held[rune] = held.get(rune, 0) + 1
    me.wards = min(3, me.wards + held.get("ward", 0))
    for name, cost, dice in SPELLS:
        if all([held.get(rune, 0) >= number for rune, number in cost.items()]):
            count("attack")
            count(name)
            damage = roll(dice)
            if foe.wards:
                foe.wards -= 1
                damage //= 2
            hurt(foe, damage)
            return
