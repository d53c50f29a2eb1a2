stat("skill", 7)
stat("hp", 10)
field("damage", "1d8") ### no weapon(...)

def act(me, foe):
    pass
