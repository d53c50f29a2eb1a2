package planner

import "riposte/engine/internal/tables"

// Work is counted in multiplications, taken as a nanosecond each. Each number here is
// a cost, a wait that we chose, or follows from those.

// What solving one matchup may spend: waits that we chose.
const (
	UsualBudget = 2e9 // two seconds, when it is the question
	QuickBudget = 1e8 // a tenth of one, when it is one of the hundreds in a report
)

// A fight with decisions has the same limits whoever asks, so that it is always played in the same way.
const (
	gameBudget     = 8e9       // a wait that we chose, for finding its states and again for solving it
	mostGameStates = 1_500_000 // by a survey, which counts low: more could not fit in a Game's memory
)

// Costs. The size of tables is counted in edges, the cheapest of their parts.
const (
	// The edges that take as long as one outcome listed by the rules, and as one situation's
	// transitions. With these weights, BenchmarkCosts' three tables cost alike to a factor of 2.
	outcomeSize   = 18
	situationSize = 40
	// Making tables, for each unit of size, and engine.Solve, for each state. Both are chosen low, which
	// favours tables and exact answers: BenchmarkCosts gives 500 to 1,000, and 20,000, on a 2.6 GHz Xeon.
	sizeWork  = 100
	stateWork = 6_000

	sizeBytes   = 30 // an estimate of what tables hold, for each unit; it only spaces out large jobs
	leastPasses = 4  // counted: the tables' solver goes over each unit of size for a few rounds at least
	// Chosen margins for duels that read hit points: no two situations share a list of outcomes,
	// and past a few thousand states engine.Solve is the quicker, so such tables count for more.
	fewStates  = 8_000
	hpPenalty  = 8
	unsharedBy = 3
)

// Limits on tables.
const (
	// Chosen to keep the largest within about 360 MB.
	maxSituations = 200_000
	maxEdges      = 4_000_000
	maxSize       = maxEdges + situationSize*maxSituations

	// Waits that we chose: a tenth of a second for Prepare, and a fifth for a group whose forecast says that it will fit.
	quickListing = 1e8
	quickSize    = quickListing / sizeWork
	foreseenSize = 2 * quickSize

	// The rules' listing may take as long as a solution for work that will repay it. If the listing
	// alone was too much, there is no telling how much more it needs, so half is risked.
	mostListing = UsualBudget
	slowListing = UsualBudget / 2

	// A survey takes up to 20 ms, so it is not worth taking for tables that have cost under about half that.
	sizeBeforeSurvey = 80_000
	// Tables that read hit points need a list for every pair of them, so a dozen lists already tell.
	stepsBeforeSurvey = 12
)

// How far estimates can be trusted. These are margins that we chose.
const (
	forecastError    = 2    // times too large or small
	unseenStates     = 2    // for each that a survey expects, at least
	surveyDuplicates = 3    // a survey can count one situation as so many
	surveyedAlone    = 1000 // situations, under which a survey is trusted as it is
)

// briefSolving is what engine.Solve may spend on a fight that it is not sure to finish: about one wait of Prepare's, and a half.
const briefSolving = 1.5 * quickListing

func sizeOf(e tables.Extent) int {
	return e.Edges + outcomeSize*e.Outcomes + situationSize*e.Situations
}
