stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    hurt(3) ### hurt is missing its amount ... hurt(foe, amount)
