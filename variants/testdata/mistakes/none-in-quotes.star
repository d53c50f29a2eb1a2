stat("skill", 7)
stat("hp", 10)
option("cap", None)

def act(me, foe):
    if options.cap != "none": ### without quotes
        hurt(foe, 1)
