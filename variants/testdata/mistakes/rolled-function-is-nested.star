stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    def blow():
        me.skill = 3
    roll(blow) ### must be defined at the top of the file
