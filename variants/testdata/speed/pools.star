"""Pools of d10s, in which matching dice make sets. The widest set strikes, and wounds are kept in a track."""

stat("hp", 14)
stat("pool", 6)
stat("guard", 4)
stat("edge", 1.5, "Damage for each die of a set's width")
defaults("both.count=2 b.pool=7 b.edge=1.25 both.targeting=weakest")

mark("track", (0, 0, 0))  # bruises, cuts, breaks
mark("nerve", 2)

def sets_in(faces):
    seen = {}
    for face in faces:
        seen[face] = seen.get(face, 0) + 1
    return sorted([(width, height) for height, width in seen.items() if width > 1], reverse = True)

def penalty(who):
    bruises, cuts, breaks = who.track
    return bruises // 3 + cuts // 2 + breaks

def act(me, foe):
    count("attack")
    attack = sets_in(rolls("%dd10" % max(2, me.pool - penalty(me))))
    if not attack and me.nerve:
        me.nerve -= 1
        attack = sets_in(rolls("%dd10" % me.pool))
    if not attack:
        return
    width, height = attack[0]
    for w, h in sets_in(rolls("%dd10" % foe.guard)):
        if h >= height:
            width -= w
    if width < 2:
        return
    count("hit")
    track = list(foe.track)
    track[min(2, width - 2)] += 1
    foe.track = tuple(track)
    hurt(foe, round(width * me.edge) + (1 if height == 10 else 0))
