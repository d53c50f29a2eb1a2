stat("hp", 10)

def act(me, foe):
    damage = half damage  ### x // 2
    hurt(foe, damage)
