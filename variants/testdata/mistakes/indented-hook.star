stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(foe, 1)

    def start_round(me): ### never run
        hurt(me, 1)
