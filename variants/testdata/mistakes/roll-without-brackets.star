stat("hp", 10)

def act(me, foe):
    roll d20 + skill  ### die = roll("2d6") + me.skill
