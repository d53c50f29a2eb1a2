stat("skill", 7)
stat("hp", 10)
location("head", hp = 3)

def act(me, foe):
    hurt(foe, 1, at = "haed") ### Did you mean "head"?
