stat("hp", 10)
def end_turn:  ### def end_turn(me):
