"""A wargame of squads bought with points: roll to hit, to wound and to save, and take off whole models."""

# Each fighter is a whole squad, and its hit points are the wounds of all its models.
stat("models", 5, "Models in the squad", grid = "2..10", min = 1)
stat("wounds", 1, "Wounds that one model can take", min = 1)
stat("hp", lambda me: me.models * me.wounds, "The wounds of all its models")
stat("cost", 10, "Points for one model", min = 0)
stat("shots", 1, "Dice that each model fires", min = 0)
stat("aim", 4, "Hits on this or more, on a d6", min = 2, max = 6)
stat("strength", 3, "Of its guns, against toughness")
stat("pierce", 0, "Added to the save that the target needs", min = 0)
stat("damage", 1, "Wounds that one shot takes from one model", min = 1)
stat("toughness", 3, "Against the strength of a gun")
stat("save", 5, "Ignores a wound on this or more; 7 is no armour", min = 2)
option("spill", False, "Spare damage passes from one model to the next", alternatives = [True])

fighter("militia", models = 10, cost = 10, save = 6)
fighter("veterans", models = 5, cost = 20, shots = 2, aim = 3, save = 4)
fighter("walker", models = 1, cost = 100, wounds = 5, shots = 4, strength = 5, pierce = 1, damage = 2, toughness = 5, save = 4)

# 300 points a side. The players take turns to fire one squad, and roll off each round for who starts.
defaults("a.team=2xveterans+walker b.team=3xmilitia fight.turns=alternate fight.initiative=each_round")

def models_left(squad):
    return ceil(squad.hp_left / squad.wounds)

# Fire at the squad with the most points for each wound that it has left.
def choose_foe(me):
    return max(me.foes, key = lambda squad: models_left(squad) * squad.cost / squad.hp_left)

def successes(dice, needs, label):
    return roll("%dd6>=%d" % (dice, needs), label = label)  # as in "10d6>=4"

def act(me, foe):
    shots = models_left(me) * me.shots
    count("attack", times = shots)  # so that rates are per shot
    hits = successes(shots, me.aim, "to hit")
    count("hit", times = hits)
    to_wound = 3 if me.strength > foe.toughness else 4 if me.strength == foe.toughness else 5
    wounding = successes(hits, to_wound, "to wound")
    unsaved = wounding - successes(wounding, foe.save + me.pierce, "save")

    before = models_left(foe)
    for shot in range(unsaved):
        if foe.standing:
            on_this_model = foe.hp_left - (models_left(foe) - 1) * foe.wounds
            hurt(foe, me.damage if options.spill else min(me.damage, on_this_model))
    count("points", times = (before - models_left(foe)) * foe.cost)  # a.points_per_duel is the points that a destroys
