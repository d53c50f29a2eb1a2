"""A deck-builder's duel: hands, discards and reshuffles in tuples, cards as text."""
stat("hp", 25)
defaults("both.count=2")
DECK = tuple(["strike:2"] * 5 + ["guard:2"] * 3 + ["heavy:5", "draw:2"])
mark("pile", DECK)
mark("spent", ())
mark("block", 0)

def take(me):
    if not me.pile:
        me.pile, me.spent = me.spent, ()
    pile = list(me.pile)
    card = pile.pop(pick(range(len(pile))))
    me.pile = tuple(pile)
    return card

def act(me, foe):
    count("attack")
    me.block = 0
    hand, played = [take(me) for _ in range(3)], []
    while hand:
        card = hand.pop(0)
        played.append(card)
        kind, _, size = card.partition(":")
        if kind == "draw":
            hand.extend([take(me) for _ in range(int(size))])
        elif kind == "guard":
            me.block += int(size)
        else:
            soaked = min(foe.block, int(size))
            foe.block -= soaked
            hurt(foe, int(size) - soaked)
    if len(set([c.split(":")[0] for c in played])) >= 3:
        count("hit")
        hurt(foe, 2)
    me.spent = tuple(sorted(me.spent + tuple(played)))
