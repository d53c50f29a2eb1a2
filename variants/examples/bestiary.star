"""A d20 bestiary in stat blocks: several attacks a turn, kinds of damage, resistances and saving throws."""

SWORD = record(name = "sword", bonus = 5, damage = "1d8+3", kind = "slashing")
TORCH = record(name = "torch", bonus = 4, damage = "1d6+1", kind = "fire")
BITE = record(name = "bite", bonus = 5, damage = "1d6+3", kind = "piercing")
CLAW = record(name = "claw", bonus = 4, damage = "1d4+2", kind = "slashing")
CHILL = record(name = "chill", bonus = 4, damage = "2d6", kind = "cold", save = "body", dc = 12)  # a failed save numbs

stat("training", 0, "Added to attacks and saving throws", grid = "0..8")
stat("hp", 20, "Hit points")
stat("ac", 13, "Armour class: the total that an attack must reach")
stat("attacks", [SWORD], "All are made in each turn")
stat("saves", record(body = 1, mind = 0), "Added to saving throws of each kind")
stat("resists", [], "Kinds of damage that are halved")
stat("fears", [], "Kinds of damage that are doubled")
option("difficulty", 12, "What the saving throw of the check must reach")

fighter("knight", hp = 30, ac = 17, saves = record(body = 4, mind = 1))
fighter("torchbearer", hp = 18, attacks = [TORCH])
fighter("troll", hp = 44, attacks = [BITE, CLAW, CLAW], resists = ["cold"], fears = ["fire"], saves = record(body = 5, mind = -1))
fighter("wight", hp = 26, attacks = [CHILL], resists = ["cold", "slashing"])
fighter("wolf", hp = 11, ac = 12, attacks = [BITE])
defaults("a.team=knight+torchbearer b.team=troll")

mark("numb", False)

def save(fighter, kind, dc):
    face = roll("d20", label = "save")
    if face == 1:
        return "fumble"
    if face == 20:
        return "critical"
    return "success" if face + fighter.training + fighter.saves[kind] >= dc else "failure"

def check(me):  # simulate check shows the chance of each result
    return save(me, "body", options.difficulty)

def strike(me, foe, attack):
    count("attack")
    if roll("d20", label = attack.name) + attack.bonus + me.training - (2 if me.numb else 0) < foe.ac:
        return
    count("hit")
    damage = roll(attack.damage, label = "damage")
    if attack.kind in foe.resists:
        damage = damage // 2
    if attack.kind in foe.fears:
        damage = damage * 2
    hurt(foe, damage)
    if "save" in attack and save(foe, attack.save, attack.dc) in ("fumble", "failure"):
        foe.numb = True

def act(me, foe):
    for attack in me.attacks:
        if me.foes:
            strike(me, foe if foe.standing else me.foes[0], attack)
    me.numb = False
