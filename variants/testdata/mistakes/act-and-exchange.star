stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    pass

def exchange(a, b): ### both act and exchange
    pass
