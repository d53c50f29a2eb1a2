"""Gladiators on a grid, with stances, reach and stamina."""

stat("hp", 16)
stat("style", "sword", choices = ["sword", "net", "spear"])
stat("skill", 55)
stat("row", 0)

STYLES = {
    "sword": dict(reach = 1, dice = "1d8", parry = 0.5, effort = 2),
    "net": dict(reach = 2, dice = "1d4", parry = 0.2, effort = 1),
    "spear": dict(reach = 2, dice = "1d6+1", parry = 0.35, effort = 2),
}
STANCES = {"bold": (15, -10), "steady": (0, 0), "wary": (-10, 15)}

fighter("murmillo")
fighter("retiarius", style = "net", skill = 65, row = 1)
fighter("hoplite", style = "spear", row = 5)
fighter("thraex", skill = 60, row = 6)
defaults("a.team=murmillo+retiarius b.team=hoplite+thraex fight.turns=fighters fight.initiative=each_round")

mark("at", lambda me: (me.row % 3, me.row))
mark("stamina", 10)
mark("stance", "steady")

def apart(one, other):
    return max([abs(p - q) for p, q in zip(one.at, other.at)])

def towards(p, q):
    return p + (1 if q > p else -1 if q < p else 0)

def initiative(me):
    return roll("d10") + me.stamina / 4

def choose_foe(me):
    return sorted(me.foes, key = lambda foe: (apart(me, foe), foe.hp_left))[0]

def start_turn(me):
    share = me.hp_left / me.hp
    me.stance = "wary" if share < 0.35 or me.stamina < 3 else "bold" if share > 0.75 else "steady"

def blow(me, foe):
    chance = me.skill + STANCES[me.stance][0] - STANCES[foe.stance][1]
    face = roll("d100")
    result = {"hit": face <= chance, "special": face <= chance // 5, "damage": 0}
    if result["hit"] and roll("d100") > foe.skill * STYLES[foe.style]["parry"]:
        result["damage"] = roll(STYLES[me.style]["dice"]) * (2 if result["special"] else 1)
    return result

def act(me, foe):
    style = STYLES[me.style]
    if apart(me, foe) > style["reach"]:
        me.at = (towards(me.at[0], foe.at[0]), towards(me.at[1], foe.at[1]))
        return
    if me.stamina < style["effort"]:
        me.stamina += 4
        return
    me.stamina -= style["effort"]
    count("attack")
    result = blow(me, foe)
    if result["hit"]:
        count("hit")
    hurt(foe, result["damage"])
