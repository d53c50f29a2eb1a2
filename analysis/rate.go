package analysis

import (
	"context"

	"riposte/analysis/internal/rating"
)

type (
	// Pricing is what to rate and what to say of it, as it is typed. The zero value rates every fighter.
	Pricing = rating.Pricing
	// Rating is a price for each fighter, with its check and whatever else the Pricing asked for.
	Rating = rating.Rating
)

// Rate gives each named fighter points, such that teams of equal totals make
// fair fights, and checks them on fresh teams. The question's Duels are for each
// of the thousands of matchups, so leave them 0 or give a few hundred.
func (l *Lab) Rate(ctx context.Context, q Question, p Pricing) (*Rating, error) {
	return rating.Rate(ctx, l.lab, q, p)
}
