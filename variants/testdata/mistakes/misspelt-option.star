stat("skill", 7)
stat("hp", 10)
option("wound", 2)

def act(me, foe):
    hurt(foe, options.wuond) ### no option "wuond". Did you mean "wound"?
