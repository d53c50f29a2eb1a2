### in the file: no function called act
stat("hp", 10)
