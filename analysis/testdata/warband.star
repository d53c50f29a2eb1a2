"""Plain fighters beside a healer, an area spell, and armour that small blows cannot pierce."""

stat("hp", 12)
stat("damage", "1d6")
stat("armour", 0, "Taken off every blow")
stat("mends", 0, "Hit points given to a hurt friend, in place of a blow")
stat("sweeps", False, "Strikes every foe at once")

fighter("rat", hp = 5, damage = "1d4")
fighter("guard")
fighter("raider", hp = 16, damage = "1d8")
fighter("brute", hp = 30, damage = "2d6")
fighter("giant", hp = 55, damage = "3d8")
fighter("healer", hp = 16, damage = "1d2", mends = 12)
fighter("sorcerer", hp = 16, sweeps = True)
fighter("tortoise", hp = 16, armour = 4)
fighter("scarecrow", damage = "0")
fighter("ghost", armour = 99)

defaults("fight.turns=fighters both.targeting=random")

def act(me, foe):
    count("attack")
    hurting = [friend for friend in me.allies if friend.hp_left < friend.hp] if me.mends else None
    if hurting:
        heal(min(hurting, key = lambda friend: friend.hp_left), me.mends)
        return
    for victim in me.foes if me.sweeps else [foe]:
        if roll("d6") >= 3:
            hurt(victim, max(0, roll(me.damage) - victim.armour))
