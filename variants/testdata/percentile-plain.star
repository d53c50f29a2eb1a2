"""The percentile rule set as a newcomer would write it, with no rolled functions."""

stat("skill", 60, grid = "5..100:5")
stat("parry", same_as("skill"))
stat("dodge", 0)
stat("hp", 12)
stat("armour", 2)
stat("head_armour", same_as("armour"))
stat("chest_armour", same_as("armour"))
stat("abdomen_armour", same_as("armour"))
stat("arm_armour", same_as("armour"))
stat("leg_armour", same_as("armour"))
stat("weapon", "sword")

weapon("dagger", damage = "1d4+2", parry_points = 6)
weapon("sword", damage = "1d8+1", parry_points = 10)
weapon("greataxe", damage = "2d6+2", parry_points = 10)
weapon("greatsword", damage = "2d8", parry_points = 12)

def grade(face, skill):
    if face > 100 - max(1, round((100 - skill) / 20)):
        return "fumble"
    if face >= 96:
        return "failure"
    if face <= max(1, round(skill / 20)):
        return "critical"
    if face <= skill or face <= 5:
        return "success"
    return "failure"

def armour_at(foe, face):
    if face <= 8:
        return foe.leg_armour
    if face <= 11:
        return foe.abdomen_armour
    if face == 12:
        return foe.chest_armour
    if face <= 18:
        return foe.arm_armour
    return foe.head_armour

def act(me, foe):
    count("attack")
    attack = grade(roll("d100"), me.skill)
    defence = grade(roll("d100"), max(foe.parry, foe.dodge))
    if attack == "fumble":
        count("fumble")
    if defence == "fumble":
        count("foe_fumble")
    if attack not in ("success", "critical"):
        return

    count("hit")
    if attack == "critical":
        count("crit")
    damage = roll(me.weapon.damage)
    if defence in ("success", "critical"):
        count("parried")
        if foe.dodge > foe.parry:
            return
        damage -= foe.weapon.parry_points
    armour = armour_at(foe, roll("d20"))
    if attack != "critical":
        damage -= armour
    hurt(foe, damage)
