"""A duel with cards in place of dice: each fighter turns up a card from its own deck to change the blow."""

stat("strength", 3, "The damage of a blow, before its card", grid = "1..8")
stat("hp", 8, "Hit points")
stat("armour", 0, "Taken off each blow")
option("rage", 2, "What a rage card multiplies the blow by", alternatives = [3])

# Each card, and how many of it. Take two out with a.luck.-1=1.
deck("luck", {"slip": 1, -1: 3, 0: 3, 1: 3, "rage": 1}, "A slip does nothing, and rage multiplies the blow")
events(fumble = "slip", critical = "rage")

def act(me, foe):
    count("attack")
    card = draw(me, "luck")  # it stays out until the deck is shuffled
    if card == "slip":
        count("slip")
        shuffle(me, "luck")
        return
    count("hit")
    if card == "rage":
        count("rage")
        shuffle(me, "luck")
        hurt(foe, options.rage * me.strength - foe.armour)
    else:
        hurt(foe, me.strength + card - foe.armour)
