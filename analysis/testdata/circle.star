"""Pikes beat horses, horses beat bows, and bows beat pikes."""

stat("hp", 12)
stat("arm", "pike", choices = ["pike", "horse", "bow"])

fighter("pikeman", arm = "pike")
fighter("rider", arm = "horse")
fighter("archer", arm = "bow")

defaults("fight.turns=fighters both.targeting=random")

PREY = {"pike": "horse", "horse": "bow", "bow": "pike"}

def act(me, foe):
    count("attack")
    hurt(foe, roll("1d3") * (8 if PREY[me.arm] == foe.arm else 1))
