stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    If me.skill > 3: ### in small letters
        pass
