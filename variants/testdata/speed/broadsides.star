"""Ships trade broadsides. Shot holes the hull or tears the rigging, and fires spread until the crew puts them out."""

stat("hp", 30, "Hull")
stat("guns", "8x12lb")
stat("crew", 3)

SHOT = {"12lb": dict(needs = 5, hull = 1), "24lb": dict(needs = 4, hull = 2)}
CRITICALS = {"fire": 3, "mast": 2, "magazine": 1, "nothing": 6}

fighter("frigate")
fighter("sloop", hp = 18, guns = "5x12lb", crew = 2)
fighter("razee", hp = 44, guns = "7x24lb", crew = 4)
defaults("a.team=frigate+2xsloop b.team=razee+sloop fight.turns=fighters")

mark("fires", 0)
mark("masts", 3)
mark("loaded", True)

def initiative(me):
    return roll("2d6") + me.masts

def choose_foe(me):
    burning = [ship for ship in me.foes if ship.fires]
    return min(burning or me.foes, key = lambda ship: ship.hp_left)

def act(me, foe):
    if not me.loaded:
        me.loaded = True
        return
    count("attack")
    number, weight = me.guns.split("x")
    shot = SHOT[weight]
    faces = rolls("%dd6" % max(1, int(number) - me.fires))
    hits = len([face for face in faces if face >= shot["needs"] - (1 if foe.masts == 0 else 0)])
    hurt(foe, hits * shot["hull"])
    for face in faces:
        if face == 6:
            critical = roll(CRITICALS)
            count(critical)
            if critical == "fire":
                foe.fires += 1
            elif critical == "mast":
                foe.masts = max(0, foe.masts - 1)
            elif critical == "magazine":
                hurt(foe, roll("1d6"))
    me.loaded = roll("d6") <= me.crew

def end_round(me):
    if me.fires:
        hurt(me, me.fires)
        me.fires = max(0, me.fires - len([1 for face in rolls("%dd6" % me.crew) if face >= 5]))
