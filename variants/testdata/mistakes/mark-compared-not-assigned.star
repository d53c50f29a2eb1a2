stat("skill", 7)
stat("hp", 10)
mark("winded", False)

def act(me, foe):
    me.winded == True ### write a single =
