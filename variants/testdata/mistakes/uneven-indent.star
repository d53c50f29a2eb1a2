stat("skill", 7)
stat("hp", 10)

def act(me, foe):
    count("attack")
      count("hit") ### same number of spaces
