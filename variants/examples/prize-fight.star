"""Boxers who think: when to rest, a haymaker that tempts, and a punch and a guard picked in secret."""

stat("skill", 2, "Added to the d6 of a punch", grid = "0..4")
stat("hp", 6, "Hit points")
stat("rests", 1, "Turns that it may spend on getting back 3 hit points", min = 0)
option("haymaker_damage", 4, "What a haymaker does on a 6; no guard stops it", min = 0, alternatives = [6])

mark("rests_left", lambda me: me.rests)

def act(me, foe):  # the first option of each decision is the habit
    if me.rests_left and me.hp_left < me.hp and choose(me, "rest", [False, True]):
        me.rests_left -= 1
        heal(me, 3)
        return
    count("attack")
    if choose(me, "swing", ["haymaker", "punch"]) == "haymaker":
        if roll("d6", label = "haymaker") == 6:
            count("hit")
            hurt(foe, options.haymaker_damage)
        else:
            print("overreaches")
            hurt(me, 1)
    elif roll("d6", label = "punch") + me.skill >= 5:
        count("hit")
        aim, guard = choose_at_once(me, "aim", ["head", "body"], foe, "guard", ["head", "body"])
        hurt(foe, 1 if aim == guard else 5 if aim == "head" else 3)
