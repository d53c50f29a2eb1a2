package engine

// Health is how a fighter is faring, as its own side sees it.
type Health struct {
	Points   [MaxPools]int32 // its own, then its locations'; never below 0
	Standing bool
	Dropped  bool // put out for good
	Presence Presence
	flags    uint8 // in one byte, since a larger Health slows every fight
	// Hidden is damage that only the other side has seen yet.
	Hidden [MaxPools]int32
}

// The flags of a Health.
const (
	felled = 1 << iota // by a location, in the step in hand
	isNew              // it has joined, and has no place in the order of turns yet
)

// UnknownHP fills the Points of a standing fighter whose health a table's player keeps for itself.
// Damage leaves them as they are, and rules that read them fail with a *NeedsHP.
const UnknownHP = -1

// IsUnknown reports that the Points are UnknownHP.
func (h *Health) IsUnknown() bool { return h.Points[0] == UnknownHP }

// Body is what a Health changes within.
type Body struct {
	Full  *[MaxPools]int32
	Fells *[MaxPools]bool
}

// Apply carries out an effect on health, and returns the hit points restored.
func (h *Health) Apply(e Effect, body Body, hidden bool) (restored int32) {
	amount := int32(min(e.Amount, MaxHP))
	switch {
	case e.Kind == Join:
		h.Points, h.Presence, h.flags = *body.Full, Here, isNew
	case h.Presence != Here, e.Kind == Leave && !h.Standing:
	case e.Kind == Leave:
		h.Presence, h.Dropped = Gone, true
	case e.Kind == Drop:
		h.Dropped = true
	case amount == 0, h.IsUnknown():
	case e.Kind == Hurt && hidden:
		h.Hidden[0] = min(h.Hidden[0]+amount, body.Full[0])
		if e.Slot > 0 {
			h.Hidden[e.Slot] = min(h.Hidden[e.Slot]+amount, body.Full[e.Slot])
		}
	case e.Kind == Hurt:
		h.lose(0, amount, body)
		if e.Slot > 0 {
			h.lose(e.Slot, amount, body)
		}
	case !h.Dropped:
		restored = min(amount, body.Full[0]-h.Points[0])
		h.Points[0], h.flags = h.Points[0]+restored, h.flags&^felled
		if e.Slot > 0 {
			h.Points[e.Slot] = min(h.Points[e.Slot]+amount, body.Full[e.Slot])
		}
	}
	h.judge()
	return restored
}

func (h *Health) lose(pool, amount int32, body Body) {
	h.Points[pool] = max(0, h.Points[pool]-amount)
	if pool > 0 && body.Fells[pool] && h.Points[pool] == 0 {
		h.flags |= felled
	}
}

func (h *Health) judge() {
	h.Standing = h.Points[0] != 0 && h.flags&felled == 0 && !h.Dropped && h.Presence == Here
}

// isDown reports that a fighter has fallen.
func (h *Health) isDown() bool { return !h.Standing && h.Presence == Here }

// Reveal takes off the hidden damage.
func (h *Health) Reveal(body Body) {
	if h.Hidden[0] == 0 {
		return
	}
	for pool, amount := range &h.Hidden {
		if amount > 0 {
			h.lose(int32(pool), amount, body)
		}
	}
	if h.Hidden = ([MaxPools]int32{}); h.Points[0] == 0 || h.flags&felled != 0 {
		h.Presence = Here // if it meant to leave, it fell first
	}
	h.judge()
}

// settle ends a step. Until then, one that was dropped or felled keeps its hit points.
func (h *Health) settle() {
	if h.isDown() {
		h.Points[0], h.flags = 0, h.flags&^felled
	}
}
