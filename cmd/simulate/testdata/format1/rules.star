"""Format 1, with every rule word. The first blow that lands ends the fight."""

stat("skill", 10, "Hits on a d20 at or under this, plus the weapon's reach", grid = "5..15:5", min = 0, max = 20)
stat("nerve", same_as("skill"))
stat("hp", 3, alternatives = [2])
stat("weapon", "club")
stat("stance", "upright", choices = ["upright", "crouched"])
plan("strike+rest", ["strike", "rest"], "Two actions a turn")
option("scale", 1.0, "Multiplies damage", alternatives = [2.0])
field("damage", "1d4+2", "Rolled on a hit")
field("reach", 0, "Added to skill")
weapon("club")
weapon("staff", damage = "2d6kh1+2")
location("head", hp = lambda me: ceil(me.hp / 3))
location("body")
mark("swings", 0)
mark("begun", False, shared = True)
assume("A blow to the head is one in four", alternatives = ["fight.max_rounds=50"])

def start_round(me):
    me.swings = 0

def initiative(me):
    return roll("d6") + me.nerve

def lands(goal):
    return roll("d20") <= goal

def act(me, foe):
    if me.action == "rest" or me.swings > 0:
        return
    me.swings += 1
    me.begun = True
    count("attack")
    count("throw", me, times = sum([1, floor(1.5)]))
    print("action", me.action_number, "of", me.plan, "with a", me.weapon.name)
    if roll(lands, me.skill + me.weapon.reach, label = "attack"):
        count("hit")
        damage = roll(me.weapon.damage)
        hurt(foe, round(damage * options.scale), at = roll({"head": 1, "body": 3}))
        if foe.hp_left > 0 and mean(me.weapon.damage) < damage and damage == highest(me.weapon.damage):
            drop(foe)
