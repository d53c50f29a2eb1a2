"""War machines trade fire. Guns make heat, and every hit lands on a location with plating of its own."""

stat("hp", 60)
stat("gunnery", 4)
stat("sinks", 8)
stat("chassis", "medium", choices = ["light", "medium", "heavy"])

GUNS = {
    "laser": {"damage": 5, "heat": 3, "shots": 1},
    "cannon": {"damage": 10, "heat": 4, "shots": 1},
    "rockets": {"damage": 2, "heat": 4, "shots": 6},
}
LOADOUT = {"light": ["laser", "laser"], "medium": ["cannon", "laser", "laser"], "heavy": ["cannon", "rockets", "laser"]}
EVASION = {"light": 3, "medium": 2, "heavy": 1}
WHERE = {2: "core", 3: "arm", 4: "arm", 5: "leg", 6: "flank", 7: "core", 8: "flank", 9: "leg", 10: "arm", 11: "arm", 12: "head"}
CLUSTER = [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6]

location("head", hp = 12)
location("core", hp = lambda me: me.hp // 2)
location("flank", hp = lambda me: me.hp // 3, fells = False)
location("arm", hp = lambda me: me.hp // 4, fells = False)
location("leg", hp = lambda me: me.hp // 3)

fighter("scout", chassis = "light", hp = 40, gunnery = 3)
fighter("trooper")
fighter("brute", chassis = "heavy", hp = 80, sinks = 10)
defaults("a.team=scout+2xtrooper b.team=2xbrute fight.turns=alternate both.targeting=random")

mark("heat", 0)

def land(foe, damage):
    where = WHERE[roll("2d6")]
    if where in ("arm", "flank") and foe.hp_at(where) == 0:
        where = "core"
    hurt(foe, damage, at = where)

def act(me, foe):
    guns = LOADOUT[me.chassis]
    if me.hp_at("arm") == 0:
        guns = guns[:-1]
    for name in guns:
        gun = GUNS[name]
        if me.heat + gun["heat"] > me.sinks + 6:
            continue
        me.heat += gun["heat"]
        count("attack")
        count(name)
        if roll("2d6") < me.gunnery + EVASION[foe.chassis] + me.heat // 8:
            continue
        count("hit")
        hits = 1 if gun["shots"] == 1 else CLUSTER[roll("2d6") - 2]
        for _ in range(hits):
            land(foe, gun["damage"])

def end_round(me):
    me.heat = max(0, me.heat - me.sinks)
