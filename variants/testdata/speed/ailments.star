"""Alchemists whose blows leave conditions that tick down, kept as pairs of a name and turns left."""
stat("hp", 30)
stat("aim", 60)
stat("kit", "acid+frost")
fighter("burner", kit = "fire+fire+acid")
fighter("chiller", kit = "frost+acid", aim = 70)
fighter("venomer", kit = "venom+fire", hp = 26)
defaults("a.team=burner+chiller b.team=2xvenomer both.targeting=random")
FLASKS = {
    "fire": {"dice": "2d4", "gives": "burning", "turns": 2},
    "acid": {"dice": "1d6", "gives": "corroded", "turns": 3},
    "frost": {"dice": "1d4", "gives": "slowed", "turns": 2},
    "venom": {"dice": "1d4", "gives": "poisoned", "turns": 4},
}
TICK = {"burning": 2, "poisoned": 1}
mark("ails", ())

def turns_of(who, name):
    return dict(who.ails).get(name, 0)

def give(who, name, turns):
    now = dict(who.ails)
    now[name] = max(now.get(name, 0), turns)
    who.ails = tuple(sorted(now.items()))

def start_turn(me):
    hurt(me, sum([TICK.get(name, 0) for name, _ in me.ails]))

def act(me, foe):
    flask = FLASKS[pick(me.kit.split("+"))]
    count("attack")
    chance = me.aim - (20 if turns_of(me, "slowed") else 0)
    if roll("d100") > chance:
        return
    count("hit")
    damage = roll(flask["dice"])
    if any([name == "corroded" for name, _ in foe.ails]):
        damage = int(damage * 1.5)
    hurt(foe, damage)
    give(foe, flask["gives"], flask["turns"])

def end_turn(me):
    me.ails = tuple([(name, left - 1) for name, left in me.ails if left > 1])
