stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    roll({1: "head", 2: "body"}) ### {"head": 1, "body": 5}
