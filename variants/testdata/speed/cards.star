"""Duellists draw from decks of their own. The higher card strikes, and its suit says how."""

stat("hp", 18)
stat("skill", 1)
stat("hand_size", 3)
defaults("a.skill=2")

SUITS = ("swords", "cups", "coins", "staves")
DECK = tuple([(rank, suit) for suit in SUITS for rank in range(1, 7)])

mark("deck", DECK)
mark("hand", ())
mark("shield", 0)

def draw_card(who):
    if not who.deck:
        who.deck = tuple([card for card in DECK if card not in who.hand])
    at = pick(range(len(who.deck)))
    card = who.deck[at]
    who.deck = who.deck[:at] + who.deck[at + 1:]
    return card

def start_turn(me):
    while len(me.hand) < me.hand_size:
        me.hand = me.hand + (draw_card(me),)

def act(me, foe):
    count("attack")
    best = max(me.hand, key = lambda card: card[0])
    me.hand = tuple([card for card in me.hand if card != best])
    rank, suit = best
    guard, _ = draw_card(foe)
    if rank + me.skill <= guard + foe.skill:
        return
    count("hit")
    damage = rank
    if suit == "swords":
        damage += 2
    elif suit == "cups":
        heal(me, 1)
    elif suit == "coins":
        me.shield += 1
    soaked = min(foe.shield, damage)
    foe.shield -= soaked
    hurt(foe, damage - soaked)
