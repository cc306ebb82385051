package model

import "time"

// Traffic is what an operation has asked of GitHub, for a wait to pace itself by.
type Traffic struct {
	Requests int
	// Points is what they cost by GitHub's formula. It is worked out only for a batch, whose size varies.
	Points int
	// Answers counts those that got as far as an answer, good or bad.
	Answers int
	// Setbacks counts the reads that failed in a way that may pass by itself, such as a 502.
	Setbacks int
	// RetryAfter is how many seconds GitHub wants to be left alone.
	RetryAfter int
	RateLimit  RateLimit
}

// Add counts what another part of the operation has asked.
func (t *Traffic) Add(other Traffic) {
	t.Requests, t.Answers, t.Setbacks = t.Requests+other.Requests, t.Answers+other.Answers, t.Setbacks+other.Setbacks
	t.RetryAfter = max(t.RetryAfter, other.RetryAfter)
}

// RateLimit is what is left of the hour's GraphQL points. It is zero if GitHub did not say, as a server with no limit does not.
type RateLimit struct {
	Limit, Remaining int
	ResetAt          time.Time
}
