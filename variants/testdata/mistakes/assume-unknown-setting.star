stat("skill", 7)
stat("hp", 10)
assume("Skill is low", alternatives = ["both.skil=3"]) ### both.skill

def act(me, foe):
    pass
