"""Hold a bridge until dawn against a bone-caller who raises the dead, and hirelings whose nerve may fail."""

stat("needs", 4, "Hits on this or more, on a d6", grid = "2..6")
stat("hp", 3, "Hit points")
stat("damage", "1", "Dealt by a hit")
stat("nerve", 6, "Once hurt, it flees on a d6 over this")
stat("callings", 0, "Skeletons that it can raise")
option("dawn", 5, "The round after which the bridge has been held", alternatives = [4, 6])

fighter("archer", nerve = 5)
fighter("captain", hp = 6, needs = 3, damage = "d2")
fighter("rider", hp = 4, arrives = 3)  # comes on as the third round begins
fighter("caller", hp = 5, needs = 5, callings = 3)
fighter("hireling", damage = "d2", nerve = 3)
fighter("skeleton", hp = 2)
defaults("a.team=captain+archer+rider b.team=3xhireling+caller b.targeting=random")

mark("called", 0)

def start_turn(me):
    if me.hp_left < me.hp and me.nerve < 6 and roll("d6", label = "nerve") > me.nerve:
        leave(me)  # it keeps its hit points, and has not fallen

def act(me, foe):
    if me.called < me.callings and roll("d6", label = "calling") >= 3:
        me.called += 1
        join(me, "skeleton")
        return
    count("attack")
    if roll("d6", label = "attack") >= me.needs:
        count("hit")
        hurt(foe, roll(me.damage, label = "damage"))
        if foe.name == "captain" and not foe.standing:
            finish("captain_slain", winner = me)

def end_round(me):
    if me.name == "captain" and fight.round == options.dawn:
        finish("held", winner = me)
