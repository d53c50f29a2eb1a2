stat("hp", 6)
stat("target", 8)

def act(me, foe):
    count("attack")
    hurt(foe, roll("2d6>=%d" % me.target)) ### roll("2d6") >= 8 ... 2d6cs>=8
