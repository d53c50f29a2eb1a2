stat("skill", 7)
stat("hp", 10)
load("other.star", "blow") ### a rule set is one file

def act(me, foe):
    pass
